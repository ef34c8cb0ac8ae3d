/* The reverb of the room that the listener is in. There are two reverbs, so that one can fade out
 * while the other fades in. */
#pragma once

#include <foleyd/plugin.h>

#include "dsp/effects/effect.h"
#include "mix/buffer.h"

struct room_preset {
    float wet; /* This is a gain. A room with 0 has no reverb. */
    float decay;
    float absorption_low, absorption_mid, absorption_high;
};

enum { ROOM_LOW_SHELF, ROOM_HIGH_SHELF, ROOM_TAIL, ROOM_STAGES };

struct reverb_slot {
    struct room_preset preset;
    float fade, next_fade; /* The crossfade goes from one to the other over this block. */
    bool is_ringing;
    struct {
        void *state;
        float settings[FOLEYD_MAX_SETTINGS];
    } stages[ROOM_STAGES];
};

struct room_reverb {
    /* The owner sets these two before each block. */
    struct room_preset wanted;
    float absorption_tilt; /* A band's absorption of 1 costs it this many dB. */

    struct mix_input input;
    bool is_open;    /* The input is used in this block. */
    bool had_voices; /* Voices were playing in the block before. */
    float *scratch;  /* This is NULL if no reverb has been built. */
    struct reverb_slot slots[2];
    uint32_t gain_setting, decay_setting;
};

/* Builds the reverbs if they are wanted, off the audio thread. It shares the states of `before`,
 * which may be NULL, so that tails ring on. */
void room_reverb_init(struct room_reverb *reverb, struct arena *arena,
                      const struct mix_format *format, bool is_wanted,
                      const struct room_reverb *before);
void room_reverb_free(struct room_reverb *reverb);

/* Carries on from `before`, on the audio thread. */
void room_reverb_take_over(struct room_reverb *reverb, const struct room_reverb *before,
                           bool has_voices);

/* Call the first before anything is added to the input, and the second after. */
void room_reverb_begin_block(struct room_reverb *reverb, const struct mix_format *format,
                             bool has_voices);
void room_reverb_render(struct room_reverb *reverb, const struct mix_format *format,
                        struct stereo_share stereo, struct mix_input *out);
