/* The map that sound finds its way through. All lengths are in the game's units. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/turned_box.h"

enum { OUTSIDE = 0 }; /* OUTSIDE is the id of the zone that has no boxes. */
enum { MAX_PORTALS = 4096, MAX_RUNGS = 32, MAX_OPENINGS = 16, MAX_REVERBS = 16 };
enum { MIN_FLOOR_CORNERS = 3, MAX_FLOOR_CORNERS = 256 };

enum medium { MEDIUM_AIR, MEDIUM_WATER };
enum band { BAND_LOW, BAND_MID, BAND_HIGH, BAND_COUNT };

struct preset_def {
    float wet; /* The wet level is a linear gain. */
    float decay;
    float absorption[BAND_COUNT];
    const struct impulse *impulse; /* If this is not NULL, `decay` is its length. */
};

struct zone_def {
    enum medium medium;
    struct preset_def preset;
    const struct box *boxes;
    /* If the floor has corners, the zone has one box, and is the part of it above the floor. */
    struct polygon floor;
    const uint32_t *portals;
    uint32_t box_count, portal_count;
    uint32_t island;   /* All zones that portals connect have the same island number. */
    bool is_undivided; /* The zone has one box, and no smaller zone reaches into the zone. */
};

struct portal_def {
    struct turned_box box;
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
    float floor_margin;
    int up; /* The vertical axis is 1 for y, or 2 for z. */

    const struct zone_node *zone_tree;
    uint32_t zone_tree_size;      /* The size is 0 if there are no zones. */
    const struct polygon *floors; /* These are the zones' floors, by id. */
};

/* Returns the zone of the smallest shape that holds the point, or OUTSIDE. A shape also holds what
 * is within `floor_margin` below it, and there it displaces those that end at or below its floor.
 */
uint32_t zone_at(const struct acoustics *acoustics, struct vec3 point);

/* Returns true only if zone_at() would give this zone. It may return false even so. */
static inline bool zone_surely_holds(const struct acoustics *acoustics, const struct zone_def *zone,
                                     struct vec3 point)
{
    int up = acoustics->up;
    return zone->is_undivided && box_encloses(zone->boxes, point) &&
           vec3_along(point, up) + acoustics->floor_margin < vec3_along(zone->boxes->high, up) &&
           (zone->floor.count == 0 ||
            polygon_side_of(zone->floor, vec2_from_above(point, up)) == POLYGON_INSIDE);
}

/* Returns a box of a zone as seen from above. It is the zone's `floor` if that has corners, and
 * otherwise uses the `corners` that the caller provides. */
static inline struct polygon zone_outline(const struct acoustics *acoustics, uint32_t zone,
                                          const struct box *box, struct vec2 corners[4])
{
    struct polygon floor = acoustics->floors[zone];
    return floor.count > 0 ? floor : polygon_of_box(box, acoustics->up, corners);
}

static inline uint32_t portal_far_side(const struct portal_def *portal, uint32_t zone)
{
    return portal->zones[portal->zones[0] == zone];
}
