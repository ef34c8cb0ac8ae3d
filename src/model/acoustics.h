/* The map that sound finds its way through. All lengths are in the game's units. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/box.h"

enum { OUTSIDE = 0 }; /* the id of the zone that has no boxes */
enum { MAX_PORTALS = 4096, MAX_RUNGS = 32, MAX_OPENINGS = 16 };

enum medium { MEDIUM_AIR, MEDIUM_WATER };
enum band { BAND_LOW, BAND_MID, BAND_HIGH, BAND_COUNT };

struct preset_def {
    float wet; /* a gain */
    float decay;
    float absorption[BAND_COUNT];
};

struct zone_def {
    enum medium medium;
    struct preset_def preset;
    const struct box *boxes;
    const uint32_t *portals;
    uint32_t box_count, portal_count;
    uint32_t island; /* the same for all zones that portals join */
    bool is_whole;   /* it is one box, and no smaller one reaches into it */
};

struct portal_def {
    struct box box;
    uint32_t zones[2];
    float open, closed_loss, closed_lowpass;
    bool is_surface; /* between air and water */
};

/* A tree of boxes within boxes, laid out in the order in which it is walked. */
struct zone_node {
    struct box box;
    uint32_t after; /* the first node that is not below it */
    uint32_t zone;  /* of a leaf; else NO_ID */
    uint32_t rank;  /* the least below it. Leaves are ranked by volume, from the smallest */
};

struct weather_settings {
    float reference, most_distance_loss;
    float muffle, muffle_depth, panning_depth;
    float slew, glide_speed, blend_seconds;
    uint32_t openings;
};

struct acoustics {
    uint32_t max_players;
    float reroute_distance;
    uint32_t cache_size;
    float cache_grid;
    float rungs[MAX_RUNGS]; /* Hz, from the lowest */
    uint32_t rung_count;
    float unfiltered_above, ear_octaves;
    float hearing_reference, wall_loss, unheard_loss;
    float absorption_tilt;
    struct weather_settings weather;

    const struct zone_node *index;
    uint32_t index_count; /* 0 if there are no zones */
};

/* That of the smallest box which holds the point, else OUTSIDE. */
uint32_t zone_at(const struct acoustics *acoustics, struct vec3 point);

static inline uint32_t portal_far_side(const struct portal_def *portal, uint32_t zone)
{
    return portal->zones[portal->zones[0] == zone];
}
