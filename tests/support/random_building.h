/* Seeded random buildings: one storey of rooms in a grid, with doors in some of the walls. */
#pragma once

#include <stdbool.h>

#include "base/random.h"
#include "base/vec3.h"
#include "support/text_buffer.h"

enum { MOST_ROOMS_A_SIDE = 6, MOST_DOORS = 160, OUT_OF_DOORS = -1 };

struct building {
    int side; /* There are this many rooms along x and along z. Room i is at i % side, i / side. */
    float walls[2][MOST_ROOMS_A_SIDE + 1];
    struct building_door {
        int rooms[2];
        struct vec3 middle;
    } doors[MOST_DOORS];
    int door_count;
    /* The text has `zones` and `portals`, indented to stand under `acoustics`. */
    struct text_buffer yaml;
};

struct building_options {
    int side;
    float door_width, door_depth; /* No door is larger than this. With 0 and 0, doors are points. */
    float closed_share;
};

/* Rooms are named r0, r1 and so on, and doors d0, d1. The building lasts until the next call. */
const struct building *building_generate(struct random *random, struct building_options options);

/* Returns a random point in the room that is not close to its walls. */
struct vec3 building_point(const struct building *building, struct random *random, int room);
