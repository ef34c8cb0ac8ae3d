/* Estimates how loud and how far a play is from all that has been set, without waiting for its next
 * refresh. */
#pragma once

#include "engine/nodes/node.h"

struct estimate {
    /* The gain is that of the play's loudest clip at the output. If no clip is sounding, it is that
     * of the loudest branch. */
    float gain;
    float distance;
};

struct estimate play_estimate(struct play *play);
