/* One way from a search's origin into a zone, by one portal. Its lengths are estimates, never too
 * short: only its last two crossings have been fitted to where it goes. Through doors that hardly
 * matters, but through open walls a rough estimate may be a quarter too long. */
#pragma once

#include "acoustics/route.h"
#include "base/heap.h"

#define ALIKE 1.0005f /* lengths or tolls that differ by less count as equal */

struct entrance {
    struct heap_entry entry; /* until it is settled */
    const struct entrance *parent;
    struct entrance *rival; /* the next by the same portal */
    struct entrance *next;  /* the next into the same zone, which costs no less */
    struct vec3 before;     /* where it crossed its parent's portal */
    struct vec3 point;      /* the nearest of its own portal to that */
    float length_before, length, cost_factor;
    uint32_t portal, zone;
    uint8_t crossings;
    bool settled;
    bool been_outside; /* before this portal */
    bool is_rough;     /* some portal on the way is wider than a door */
};

static inline float entrance_cost(const struct entrance *entrance)
{
    return entrance->length * entrance->cost_factor;
}

/* The length from the origin to a point in its zone, and where it crosses its portal for that. */
float entrance_reach(const struct entrance *entrance, const struct model *model, struct vec3 point,
                     struct vec3 *crossing);

/* The route that comes by it, not yet tight. */
void entrance_route(const struct entrance *entrance, enum route_kind kind,
                    struct map_position source, struct route *route);

enum contest { CONTEST_LOST, CONTEST_CLOSE, CONTEST_WON };

/* Whether `a` is as good as `b` wherever that may go on to, from any part of its portal's box. */
enum contest entrance_seems_to_beat(const struct entrance *a, const struct entrance *b,
                                    const struct model *model);
/* The same by their tight routes, for a close call. */
bool entrance_beats(const struct entrance *a, const struct entrance *b, const struct model *model);
