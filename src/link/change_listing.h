/* A listing of the mixer values that differ from the project's. The control side allocates it, and
 * the engine fills it. */
#pragma once

#include "model/mixer_value.h"

struct change_listing {
    uint32_t count, capacity;
    struct mixer_change changes[];
};
