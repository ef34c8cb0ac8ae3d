/* Walks the definitions of what has not started yet, to find the audio that it will need soon.
 * Where a node draws or chooses, the walk can only guess. A clip that it has missed holds up its
 * play when it opens, or, if it is joined midway, is virtual until the disk has caught up. */
#pragma once

#include "engine/nodes/length.h"
#include "engine/nodes/tree.h"

/* A stream's pages are asked for this far ahead, and for this many frames on either side, for the
 * resampler. */
#define PREFETCH_SECONDS 1.0
enum { PREFETCH_MARGIN = ENTRY_MARGIN };

/* A walk takes in the clips that start within this time. */
#define PREFETCH_HORIZON_SECONDS 2.0

enum prefetch_purpose { PREFETCH_AHEAD, PREFETCH_FOR_START, PREFETCH_QUERY };

struct prefetch {
    struct node_walk walk;
    enum prefetch_purpose purpose;
    bool takes_candidates;
    uint32_t guess_depth;
    size_t guessed_bytes;
    const struct clip *late; /* This is the first clip that has been found not to be ready. */
};

/* Begins a walk that asks ahead for what a running node may start. */
struct prefetch prefetch_begin(const struct node *reader);

/* Asks for what the definition needs if it is `seconds` along, or starts in as many if negative. */
void prefetch_node(const struct node *reader, const struct node_def *def, double seconds);

/* Asks for what a play needs at its start, and returns a clip that it must wait for, or NULL. */
const struct clip *prefetch_for_start(const struct play *play);

/* Returns a clip that the play is waiting for, or NULL. This asks for nothing. */
const struct clip *prefetch_awaited_clip(const struct play *play);

/* Returns whether a post of the event is sure not to wait, by the global labels. */
bool prefetch_is_ready(const struct nodes *nodes, const struct event_def *event);

/* The rest is for a kind's `prefetch_from`. That gets a time within the node, after its own delay
 * and pitch. */

/* Returns the context for estimating how long the children of a node last. */
static inline struct length_context prefetch_lengths(struct prefetch *prefetch)
{
    return (struct length_context){&prefetch->walk, .is_estimate = true};
}

/* This is for a child, with its delay and pitch. */
void prefetch_child(const struct node_def *def, double seconds, struct prefetch *prefetch);

/* This is for a child that plays only if a label or a parameter changes first. */
void prefetch_unlikely_child(const struct node_def *def, double seconds, struct prefetch *prefetch);

/* This stands in for a kind that has no `prefetch_from`. */
void prefetch_every_child(const struct node_def *def, double seconds, struct prefetch *prefetch);

/* This is the `prefetch_from` of a kind that plays some child, and cannot tell which. */
void prefetch_candidates(const struct node_def *def, double seconds, struct prefetch *prefetch);

/* Converts a time within a node that may loop to a time within one pass. */
double prefetch_time_in_pass(const struct node_def *def, double seconds, struct prefetch *prefetch);

void prefetch_track(const struct track *track, double seconds, struct prefetch *prefetch);
