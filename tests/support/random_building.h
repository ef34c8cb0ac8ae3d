/* Seeded random buildings: one storey of rooms in a grid, with doors in some of the walls. */
#pragma once

#include <stdbool.h>

#include "base/random.h"
#include "base/vec3.h"
#include "support/text_buffer.h"

enum { MOST_ROOMS_A_SIDE = 6, MOST_DOORS = 160, OUT_OF_DOORS = -1 };

struct building {
    int side; /* rooms along x and along z; room i is at i % side, i / side */
    float walls[2][MOST_ROOMS_A_SIDE + 1];
    struct building_door {
        int rooms[2];
        struct vec3 middle;
    } doors[MOST_DOORS];
    int door_count;
    struct text_buffer yaml; /* `zones` and `portals`, indented to stand under `acoustics` */
};

struct building_options {
    int side;
    float door_width, door_depth; /* the most; 0 and 0 make points */
    float closed_share;
};

/* Rooms are r0, r1..., and doors d0, d1.... It lasts until the next call. */
const struct building *building_generate(struct random *random, struct building_options blueprint);

/* Anywhere in the room but close to its walls. */
struct vec3 building_point(const struct building *building, struct random *random, int room);
