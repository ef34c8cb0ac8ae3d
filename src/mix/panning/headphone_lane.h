/* What a lane needs besides its own state while headphones are in use. A voice reaches the ears by
 * two paths: panned as in stereo, or through the head. */
#pragma once

#include "dsp/binaural/head.h"
#include "mix/panning/panner.h"

/* The first two gains lead straight to the ears, and the third through the head. */
enum { HEAD_PATH = EARS, HEADPHONE_GAINS };

/* All that a splice hands on. */
struct headphone_pan {
    struct panning panning; /* The targets are for this panning. Its lobes are never read. */
    float pan_gains[HEADPHONE_GAINS]; /* These are the targets at a gain of 1. */
    float gains[HEADPHONE_GAINS];
    uint32_t turn_blocks; /* The response reaches its target in this many blocks. */
    struct ear_response response, target;
};

struct headphone_lane {
    struct headphone_lane *next; /* The lane waits in a list until its block is rendered. */
    bool is_ringing;             /* The head's filters and delay still hold some of its sound. */
    struct headphone_pan pan;
    struct ear_response former; /* In a turn, the block crossfades from this response. */
    /* In its pool, the lane is followed by its samples: their history, and then a block. */
};
