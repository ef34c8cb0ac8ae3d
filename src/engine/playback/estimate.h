/* Estimates how loud and how far a play is from all that has been set, without waiting for its next
 * refresh. */
#pragma once

#include "engine/nodes/node.h"

struct estimate {
    /* This is the gain at the output of its loudest clip, or of its loudest branch if it has none.
     */
    float gain;
    float distance;
};

struct estimate play_estimate(struct play *play);
