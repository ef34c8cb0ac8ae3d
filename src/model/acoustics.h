/* The map that sound finds its way through. All lengths are in the game's units. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/box.h"

enum { OUTSIDE = 0 }; /* OUTSIDE is the id of the zone that has no boxes. */
enum { MAX_PORTALS = 4096, MAX_RUNGS = 32, MAX_OPENINGS = 16, MAX_REVERBS = 16 };

enum medium { MEDIUM_AIR, MEDIUM_WATER };
enum band { BAND_LOW, BAND_MID, BAND_HIGH, BAND_COUNT };

struct preset_def {
    float wet; /* The wet level is a linear gain. */
    float decay;
    float absorption[BAND_COUNT];
};

struct zone_def {
    enum medium medium;
    struct preset_def preset;
    const struct box *boxes;
    const uint32_t *portals;
    uint32_t box_count, portal_count;
    uint32_t island;   /* All zones that portals connect have the same island number. */
    bool is_plain_box; /* The zone is one box, and no smaller box reaches into it. */
};

struct portal_def {
    struct box box;
    uint32_t zones[2];
    float open, closed_loss, closed_lowpass;
    bool is_surface; /* The portal lies between air and water. */
};

/* A node of the bounding-box tree that finds a point's zone. Nodes lie in depth-first order. */
struct zone_node {
    struct box box;
    uint32_t after; /* The index of the first node that is not below this one. */
    uint32_t zone;  /* A leaf's zone, or NO_ID for an inner node. */
    /* A leaf's rank by volume, smallest first. An inner node has its leaves' least. */
    uint32_t rank;
};

/* The `environmental_*` settings, for sounds such as rain that fill the outside. */
struct environmental_settings {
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
    float rungs[MAX_RUNGS]; /* The cutoffs of `muffle_rungs_hz`, in rising order. */
    uint32_t rung_count;
    float unfiltered_above, ear_octaves;
    float hearing_reference, wall_loss, unheard_loss;
    bool has_unheard_loss; /* The project writes `unheard_loss_db`. */
    float absorption_tilt;
    uint32_t bus;         /* The rooms' reverb returns to this bus. */
    float reverb_rolloff; /* A send to a room loses this share of the distance's dB. */
    uint32_t max_reverbs;
    struct environmental_settings environmental;

    const struct zone_node *zone_tree;
    uint32_t zone_tree_size; /* The size is 0 if there are no zones. */
};

/* Returns the zone of the smallest box that holds the point, or OUTSIDE. */
uint32_t zone_at(const struct acoustics *acoustics, struct vec3 point);

static inline uint32_t portal_far_side(const struct portal_def *portal, uint32_t zone)
{
    return portal->zones[portal->zones[0] == zone];
}
