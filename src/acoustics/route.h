/* The way from a source to a listener: the portals that it takes, and where it crosses each.
 * It holds only ids and numbers. What it loses is worked out from the doors each time. */
#pragma once

#include "acoustics/map.h"
#include "acoustics/portal_state.h"

enum { MAX_CROSSINGS = 64 };

enum route_kind {
    ROUTE_BY_PORTALS,   /* by its portals, of which there are none within one zone */
    ROUTE_EXIT,         /* the same, but the source is wherever its first portal is nearest */
    ROUTE_THROUGH_WALL, /* no portals join the two zones, so it goes straight */
    ROUTE_TOO_LONG,     /* it would take more than MAX_CROSSINGS, and nothing arrives */
};

struct crossing {
    uint32_t portal;
    struct vec3 point;
};

struct route {
    enum route_kind kind;
    struct map_position source, listener;
    float length, turn; /* in all, as it was last tightened; the turn in radians */
    uint64_t loose;     /* a bit for each crossing that may not be at its best point */
    uint32_t count;
    struct crossing crossings[MAX_CROSSINGS]; /* from the source on */
};

enum { ZONE_HISTORY_LENGTH = 8 };

/* Where a listener is, and where it stepped into each of its last few zones, the latest first. */
struct zone_history {
    struct map_position now, steps[ZONE_HISTORY_LENGTH];
    uint32_t count;
};

void zone_history_add(struct zone_history *zone_history, struct map_position spot);

/* A listener's ear at a portal. All zeroes is none. */
struct ear {
    bool pressed;
    uint32_t portal;
    float db;
};

/* What a route takes from a sound, apart from distance. */
struct muffling {
    float loss;   /* dB */
    float cutoff; /* Hz, not yet snapped */
};

/* With no portals yet. */
void route_begin(struct route *route, enum route_kind kind, struct map_position source,
                 struct map_position listener);
/* Adds a portal at the listener's end. The point is a first guess. */
void route_add(struct route *route, uint32_t portal, struct vec3 point);
void route_copy(struct route *to, const struct route *from);
bool route_same_portals(const struct route *a, const struct route *b);
bool route_takes(const struct route *route, uint32_t portal);

/* Moves its ends within their zones, and its crossings to where the way is then shortest. It costs
 * little if they have not moved far. */
void route_shorten(struct route *route, const struct model *model, struct vec3 source,
                   struct vec3 listener);

/* Takes the route on, or back, through the portals by which its listener has walked. It is then a
 * true route, if not always the best. False if they have come by no portal, or too far. */
bool route_track_listener(struct route *route, const struct model *model,
                          const struct portal_state *doors, const struct zone_history *listener);

/* The length at which the inverse law would take as much as this attenuation does at that one. Of
 * two that lose the same, or all, the shorter costs less. */
float distance_cost(const struct attenuation *attenuation, float length);
/* That, times the doors' tolls. The route that costs least loses least. */
float route_cost(const struct route *route, const struct portal_state *doors,
                 const struct attenuation *attenuation);
struct muffling route_muffling(const struct route *route, const struct model *model,
                               const struct portal_state *doors, struct ear ear);

/* The crossing nearest the listener, or the source. */
static inline struct vec3 route_last_point(const struct route *route)
{
    return route->count ? route->crossings[route->count - 1].point : route->source.point;
}

/* From the listener to where the sound comes from. Within `near` of a crossing it turns towards the
 * point beyond, so that nothing jumps in a doorway; it may then be shorter than 1. */
struct vec3 route_arrival(const struct route *route, float near);
/* The same at the other end: from where the sound is going, to the source. */
struct vec3 route_departure(const struct route *route, float near);
