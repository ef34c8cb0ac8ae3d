/* The format of the blocks that effects and convolvers process. */
#pragma once

#include <stdint.h>

enum { EFFECT_MAX_CHANNELS = 64 };

struct effect_format {
    uint32_t rate, channels;
    uint32_t frames; /* The frames in a block are a multiple of SUBBLOCK. */
    uint32_t lfe;    /* The LFE channel gets no reverb. Without one, this is UINT32_MAX. */
};
