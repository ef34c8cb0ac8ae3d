/* A decoded audio file. */
#pragma once

#include <stdint.h>

enum { CLIP_MAX_CHANNELS = 64 };

enum speaker {
    SPEAKER_LEFT,
    SPEAKER_RIGHT,
    SPEAKER_CENTRE, /* also the one channel of a mono clip */
    SPEAKER_LFE,
    SPEAKER_BACK_LEFT,
    SPEAKER_BACK_RIGHT,
    SPEAKER_SIDE_LEFT,
    SPEAKER_SIDE_RIGHT,
    SPEAKER_BACK_CENTRE,
    SPEAKER_OTHER, /* a channel whose place nothing tells */
    SPEAKER_COUNT
};

struct clip {
    uint32_t id; /* in NAMES_CLIP: its path from the project's folder */
    uint32_t rate, channels;
    uint32_t frames;               /* at least 1 */
    uint32_t loop_first, loop_end; /* the file's own loop, else all of it */
    float *samples;                /* one channel after another; all finite */
    uint8_t speakers[CLIP_MAX_CHANNELS];
};
