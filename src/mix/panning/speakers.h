/* The panner for loudspeakers: mono, stereo, and surround layouts in the horizontal plane. */
#pragma once

#include "mix/panning/panner.h"

struct speaker_panner {
    struct panner panner;
    uint32_t panned_count;       /* The first outputs have known positions. */
    uint32_t gain_count;         /* This many of the PAN_GAINS are in use. */
    float side[PANNED_CHANNELS]; /* A side is -1 for left, 1 for right, and otherwise 0. */
    float downmix[SPEAKER_COUNT][PANNED_CHANNELS];

    /* The ring lists the speakers clockwise from behind. It is empty unless they surround. */
    uint32_t ring_count;
    struct {
        uint32_t output;
        float degrees;
    } ring[PANNED_CHANNELS];
};

/* The channels are in WAV order. */
void speaker_panner_init(struct speaker_panner *speakers, uint32_t channels);
