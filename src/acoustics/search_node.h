/* A node of the route search: one path from the search's origin into a zone, through one portal.
 * Its lengths are estimates, and never too short, because only its last two crossings have been
 * fitted to where it goes. Through doors that hardly matters, but through open walls a rough
 * estimate may be a quarter too long. */
#pragma once

#include "acoustics/route.h"
#include "base/heap.h"

/* Lengths or cost factors that differ by less than this ratio count as equal. */
#define EQUAL_RATIO 1.0005f

struct search_node {
    struct heap_entry entry; /* The node is in the frontier until it is settled. */
    const struct search_node *parent;
    struct search_node *next_at_portal; /* This list holds the nodes on one side of a portal. */
    struct search_node *next;           /* The next node into the same zone costs no less. */
    struct vec3 before;                 /* The path crosses its parent's portal here. */
    struct vec3 point; /* This point of the node's own portal is the nearest to `before`. */
    float length_before, length, cost_factor;
    uint32_t portal, zone;
    uint8_t crossings;
    bool settled;
    bool been_outside; /* The path was outside before it reached this portal. */
    bool is_rough;     /* Some portal on the path is wider than a door. */
};

static inline float search_node_cost(const struct search_node *node)
{
    return node->length * node->cost_factor;
}

/* Returns the length from the origin to a point in the node's zone, and sets `crossing` to where
 * that path crosses the node's portal. */
float search_node_distance(const struct search_node *node, const struct model *model,
                           struct vec3 point, struct vec3 *crossing);

/* Makes the route that comes by the node. The route has not been shortened. */
void search_node_route(const struct search_node *node, enum route_kind kind,
                       struct map_position source, struct route *route);

enum dominance { DOMINANCE_NO, DOMINANCE_UNSURE, DOMINANCE_YES };

/* Estimates whether `a` dominates `b`: whether it is as good wherever `b` may go on to, from any
 * part of the box of `b`'s portal. */
enum dominance search_node_estimate_dominance(const struct search_node *a,
                                              const struct search_node *b,
                                              const struct model *model);
/* Decides a case of DOMINANCE_UNSURE exactly, by shortening both routes. */
bool search_node_dominates(const struct search_node *a, const struct search_node *b,
                           const struct model *model);
