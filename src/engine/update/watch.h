/* Calls `watch` on the running nodes of one play. */
#pragma once

#include "engine/nodes/node.h"

static inline void play_run_watchers(struct play *play)
{
    if (play->event->has_score)
        play_invalidate_plan(play);
    NODE_EACH(node, play->top) {
        if (node_is_running(node) && node->type->watch)
            node->type->watch(node);
    }
}
