/* A walk over the definitions of nodes that have not started. It reads labels and conditions as
 * they are now, and visits only so many nodes, however large the tree is. */
#pragma once

#include "engine/nodes/node.h"

/* A query must see a whole event, and counts against the block's budget for walks. */
enum { MOST_VISITS_OF_A_QUERY = 32768 };

struct node_walk {
    const struct nodes *nodes;
    const struct event_def *event;
    /* Variables are as this node has them, or with NULL as a post of the event would find them. */
    const struct node *reader;
    int visits_left;
};

/* Call this before looking at each child, and stop if it returns false. */
static inline bool walk_may_visit(struct node_walk *walk)
{
    return walk->visits_left-- > 0;
}

/* Counts a walk that began with MOST_VISITS_OF_A_QUERY against the budget. */
static inline void walk_count_query(const struct node_walk *walk)
{
    walk->nodes->plays->world->budget.walk_cost +=
        (uint64_t)(MOST_VISITS_OF_A_QUERY - MAX(walk->visits_left, 0));
}

static inline const struct variable_def *walk_variable(const struct node_walk *walk, uint32_t id)
{
    const struct model *model =
        walk->reader ? walk->reader->play->version->model : walk->nodes->plays->world->model;
    return model_definition(model, NAMES_VARIABLE, id);
}
