/* Asks for the pages that a node would need if it were started partway in, as a jump or a
 * transition may do without warning. Where the node draws or chooses, the guess may be wrong, and
 * its voice then waits for the disk. */
#pragma once

#include "engine/nodes/tree.h"

/* Pages are asked for this far ahead, and for this many frames on either side, for the resampler.
 */
#define PREFETCH_SECONDS 1.0
enum { PREFETCH_MARGIN = 4096 };

/* The state of one walk over definitions. It visits only so many nodes, however large the tree
 * is. */
struct prefetch {
    const struct nodes *nodes;
    int visits_left;
};

void prefetch_node(const struct nodes *nodes, const struct node_def *def, double seconds);

/* The rest is for a kind's `pass_seconds` and `prefetch_from`. Those get and give times within the
 * node, after its own delay and pitch. A kind with a player counts all of its passes as one. */

/* Call this before looking at each child, and stop if it returns false. */
static inline bool prefetch_may_visit(struct prefetch *prefetch)
{
    return prefetch->visits_left-- > 0;
}

/* These two are for a child, with its delay, pitch and passes. */
double prefetch_child_seconds(const struct node_def *def, struct prefetch *prefetch);
void prefetch_child(const struct node_def *def, double seconds, struct prefetch *prefetch);

/* These two stand in for a kind that has no `pass_seconds` or `prefetch_from`. */
double prefetch_longest_child(const struct node_def *def, struct prefetch *prefetch);
void prefetch_every_child(const struct node_def *def, double seconds, struct prefetch *prefetch);

/* Converts a time within a node that may loop to a time within one pass. */
double prefetch_time_in_pass(const struct node_def *def, double seconds, struct prefetch *prefetch);

void prefetch_track(const struct track *track, double seconds, const struct prefetch *prefetch);
