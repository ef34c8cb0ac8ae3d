/* An effect is one file with one of these structs. It allocates nothing: its owner gives it memory.
 */
#pragma once

#include <foleyd/plugin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As a setting in Hz, it stands for whatever rate the engine has. */
#define FULL_RATE 192000

enum { EFFECT_MAX_CHANNELS = 64 };

struct effect_format {
    uint32_t rate, channels;
    uint32_t frames; /* in a block: a multiple of SUBBLOCK */
    uint32_t lfe;    /* the channel that gets no reverb, or UINT32_MAX */
};

struct effect_block {
    float *samples;   /* one channel after another, finite; processed in place */
    const float *key; /* the same, of a sidechain; NULL for its own input */
    /* In the order of its type's, each finite and within its range. They may jump or drift from one
     * block to the next, and the effect smooths them; but with `at_once` it takes them as they are,
     * since nothing has been heard from it lately. */
    const float *settings;
    bool at_once;
};

struct effect_type {
    const char *name;
    const struct foleyd_setting *settings;
    uint32_t setting_count;
    bool has_sidechain, suits_plays;
    bool rings_silently; /* it recovers after a sound, but has no tail */

    size_t (*size)(const struct effect_format *format);
    /* The rest are for the audio thread. `state` is DSP_ALIGN aligned, and may hold anything. */
    void (*start)(void *state, const struct effect_format *format);
    void (*process)(void *state, const struct effect_block *block);
    /* Whether silence from now on would still give any sound, or change what it does later. */
    bool (*rings)(const void *state);
};

extern const struct effect_type eq_effect, compressor_effect, delay_effect, reverb_effect,
    chorus_effect, bitcrusher_effect;

enum { EFFECT_TYPE_COUNT = 6 };
extern const struct effect_type *const effect_types[EFFECT_TYPE_COUNT];
