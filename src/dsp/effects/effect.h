/* The interface of an effect. Each effect is one file that defines one `struct effect_type`. Its
 * owner asks for its size and gives it the memory. Only `load` may allocate more. */
#pragma once

#include <foleyd/plugin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "dsp/convolution/impulse.h"
#include "dsp/effect_format.h"

/* As a setting in Hz, this value stands for the engine's sample rate, whatever that is. */
#define FULL_RATE 192000

/* Headphones use only the first two channels. This share of the output is for them, and it moves
 * from one value to the other over a block. */
struct stereo_share {
    float from, to;
};

struct effect_block {
    float *samples;   /* The samples are planar and finite, and are processed in place. */
    const float *key; /* The sidechain's samples, or NULL if the effect is keyed by its input. */
    /* The settings are in the type's order, and each is finite and within its range. They may jump
     * from one block to the next, so the effect smooths them. */
    const float *settings;
    bool at_once; /* The effect has been silent, so it takes the settings without smoothing. */
    struct stereo_share stereo; /* Only an effect that spreads sound over channels needs this. */
};

struct effect_type {
    const char *name;
    const struct foleyd_setting *settings;
    const char *const *setting_help; /* A sentence for each setting, which editors show. */
    uint32_t setting_count;
    bool has_sidechain;
    /* A play may have this effect. A play's states come from a pool and change type on the audio
     * thread, so such an effect cannot have `prepare` or `load`. */
    bool suits_plays;
    bool rings_silently; /* The effect needs time to recover after a sound, but has no tail. */

    /* These four run off the audio thread, and may be slow. `state` is aligned to DSP_ALIGN. */
    size_t (*size)(const struct effect_format *format);
    /* Computes what `start` keeps, such as a table or a spectrum. It is optional, and runs once. */
    void (*prepare)(void *state, const struct effect_format *format);
    /* An effect has these two if it needs an impulse response, and must then be linear. `load` runs
     * once and does not keep the impulse. If memory runs out it returns false, and holds nothing.
     */
    bool (*load)(void *state, const struct effect_format *format, const struct impulse *impulse);
    void (*unload)(void *state);

    /* The rest run on the audio thread. `start` makes the effect silent. It may assume nothing of
     * the state but what `prepare` and `load` wrote. */
    void (*start)(void *state, const struct effect_format *format);
    void (*process)(void *state, const struct effect_block *block);
    /* Returns whether silence from now on would still give sound, or change what comes later. */
    bool (*rings)(const void *state);
};

extern const struct effect_type eq_effect, compressor_effect, delay_effect, reverb_effect,
    chorus_effect, bitcrusher_effect, convolution_effect;

enum { EFFECT_TYPE_COUNT = 7 };
extern const struct effect_type *const effect_types[EFFECT_TYPE_COUNT];
