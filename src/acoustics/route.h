/* A route from a source to a listener: the portals that it takes, and where it crosses each. A
 * route holds only ids and numbers. Its loss is worked out afresh from the portals' states. */
#pragma once

#include "acoustics/map.h"
#include "acoustics/portal_state.h"

enum { MAX_CROSSINGS = 64 };

enum route_kind {
    ROUTE_BY_PORTALS, /* The route goes by its portals. Within one zone it has none. */
    /* The route leads in from outside. Its source is the nearest point of its first portal. */
    ROUTE_EXIT,
    ROUTE_THROUGH_WALL, /* No portals join the two zones, so the route goes straight. */
    ROUTE_TOO_LONG,     /* The route would take more than MAX_CROSSINGS, so nothing arrives. */
};

struct crossing {
    uint32_t portal;
    struct vec3 point;
};

struct route {
    enum route_kind kind;
    struct map_position source, listener;
    /* Both are totals, as of the last route_shorten(). The turn is in radians. */
    float length, turn;
    uint64_t unsettled; /* A bit is set for each crossing that may not be at its best point. */
    uint32_t count;
    struct crossing crossings[MAX_CROSSINGS]; /* The crossings are in order from the source. */
};

enum { ZONE_HISTORY_LENGTH = 8 };

/* Where a listener is, and where it entered each of its last few zones, the latest first. */
struct zone_history {
    struct map_position now, entries[ZONE_HISTORY_LENGTH];
    uint32_t count;
};

void zone_history_add(struct zone_history *zone_history, struct map_position position);

/* A listener's ear, pressed to a portal. All zeroes means that it is not. */
struct ear {
    bool pressed;
    uint32_t portal;
    float db;
};

/* What a route takes from a sound, apart from distance. */
struct muffling {
    float loss;   /* The loss is in dB. */
    float cutoff; /* The cutoff is in Hz, and has not been snapped to a rung. */
};

/* Begins a route that has no portals yet. */
void route_begin(struct route *route, enum route_kind kind, struct map_position source,
                 struct map_position listener);
/* Adds a portal at the listener's end. The point is a first guess. */
void route_add(struct route *route, uint32_t portal, struct vec3 point);
void route_copy(struct route *to, const struct route *from);
bool route_same_portals(const struct route *a, const struct route *b);
bool route_takes(const struct route *route, uint32_t portal);

/* Moves the route's ends within their zones, and its crossings to where the route is then shortest.
 * The call costs little if the ends have not moved far. */
void route_shorten(struct route *route, const struct model *model, struct vec3 source,
                   struct vec3 listener);

/* Extends or cuts back the route through the portals by which its listener has walked. The route is
 * then valid, if not always the best. Returns false if the listener has come by no portal, or
 * through too many zones. */
bool route_track_listener(struct route *route, const struct model *model,
                          const struct portal_state *portal_states,
                          const struct zone_history *listener);

/* Returns the length at which the inverse law would take as much as this attenuation does at
 * `length`. Of two lengths that lose the same, or that both lose everything, the shorter costs
 * less. */
float distance_cost(const struct attenuation *attenuation, float length);
/* Returns distance_cost() times the portals' cost factors. The cheapest route loses least. */
float route_cost(const struct route *route, const struct portal_state *portal_states,
                 const struct attenuation *attenuation);
struct muffling route_muffling(const struct route *route, const struct model *model,
                               const struct portal_state *portal_states, struct ear ear);

/* Returns the crossing that is nearest the listener, or the source if there is none. */
static inline struct vec3 route_last_point(const struct route *route)
{
    return route->count ? route->crossings[route->count - 1].point : route->source.point;
}

/* Returns the direction from the listener to where the sound comes from. Within `near` of a
 * crossing it turns towards the point beyond, so that nothing jumps in a doorway, and it may then
 * be shorter than 1. */
struct vec3 route_arrival(const struct route *route, float near);
/* Returns the like direction at the other end: from where the sound is going, to the source. */
struct vec3 route_departure(const struct route *route, float near);
