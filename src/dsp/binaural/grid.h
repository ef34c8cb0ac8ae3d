/* Relates the directions that were measured, however they lie, to the points of a head's table. */
#pragma once

#include "base/arena.h"
#include "dsp/binaural/measurements.h"

/* A point of the table is made from the nearest direction to each side, above and below. */
enum { GRID_NEIGHBOURS = 4 };

struct grid {
    /* These directions are the measurements that are worth using. */
    uint32_t count;
    uint32_t *measurements; /* Each direction has its index among the measurements. */
    struct vec3 *directions;
    float *areas; /* Each direction stands for this share of the sphere. */

    uint32_t lowest_ring, highest_ring; /* Nothing was measured beyond these rings. */
    struct grid_point {
        uint32_t neighbours[GRID_NEIGHBOURS];
        float shares[GRID_NEIGHBOURS];
    } points[TABLE_RINGS][TABLE_AZIMUTHS];
};

/* The arena must have `on_exhaustion` set. */
struct grid *grid_create(struct arena *arena, const struct measurements *measurements);

/* Fills a head's table from the response of each of the grid's directions. */
void grid_fill_table(const struct grid *grid, const struct ear_response *responses,
                     struct ear_response table[TABLE_RINGS][TABLE_AZIMUTHS]);
