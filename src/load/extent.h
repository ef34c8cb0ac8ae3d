/* What a node is with all that is below it. */
#pragma once

#include "load/loader.h"

struct extent {
    uint32_t running; /* the most nodes at once; 0 until it has been measured */
    uint32_t depth;
    uint32_t timelines;
    bool endless, modulated, overrides, reads_time;
};

/* The node must be finished. Each is measured once, so if the sounds and events that it refers to
 * have been, this goes no deeper than one definition's own nesting. */
struct extent extent_of(struct loader *loader, const struct node_def *node);
