/* The insert effects of one bus or submix, in order. Bypassing one is a crossfade. */
#pragma once

#include <stdatomic.h>

#include "dsp/effects/effect.h"
#include "mix/signal/buffer.h"

#define NO_BUS UINT32_MAX

/* Describes an effect that is to be made. */
struct effect_spec {
    const struct effect_type *type;
    uint32_t name;      /* An effect of the same type and name keeps its tail in the next graph. */
    uint32_t sidechain; /* This is a bus, or NO_BUS. */
    bool bypass;
    const float *settings;
    const struct impulse *impulse; /* This is NULL, or lasts as long as the chain. */
};

struct effect {
    /* The owner may change these three between blocks. */
    float settings[FOLEYD_MAX_SETTINGS];
    bool bypass;
    uint32_t sidechain;

    const struct effect_type *type;
    void *state;
    uint32_t name;
    const struct impulse *impulse; /* A removed effect has none. */
    bool is_clean;                 /* The effect has processed nothing since it was started. */
    float wet;                     /* This share of the output has been through the effect. */
    float input_gain;              /* This gain rises from 0 after a bypass. */
    bool is_removed; /* The effect was only in an earlier graph, and is here to fade out. */
    _Atomic bool has_faded_out; /* The next graph can do without this removed effect. */
    /* This removed effect gives way to the next, which has another impulse. They run side by side:
     * the input moves over to the next one, and then this one's tail fades out. */
    bool is_replaced;
    uint32_t replaced_frames; /* The effect has run this long since it was replaced. */
};

struct effect_chain {
    struct effect *effects;
    uint32_t count;
    /* A chain with replaced effects has buffers for the signal of one, and for the sum of all. */
    float *replaced_signal, *replaced_sum;
};

/* The latest block that came out of a bus. */
struct bus_output {
    float *samples; /* The samples are valid only if the bus is sounding. */
    bool is_sounding;
    float peak;
};

/* What all chains of one graph share while they run. */
struct effect_context {
    const struct mix_format *format;
    const struct bus_output *sidechains; /* There is one for each bus id. */
    const float *silence;
    float *scratch;
    struct stereo_share stereo; /* The mixer sets this before each block. */
};

/* Processes the samples in place. `was_idle` says that no sound has come through lately, so that
 * nothing needs smoothing. */
void effect_chain_run(struct effect_chain *chain, const struct effect_context *context,
                      float *samples, bool was_idle);

/* Stands in for effect_chain_run() during silence, when compressors still recover and follow their
 * sidechains. */
void effect_chain_run_idle(struct effect_chain *chain, const struct effect_context *context);

bool effect_chain_has_tail(const struct effect_chain *chain);

/* The rest is in effect_chain_setup.c. */

/* Makes a bus's chain, off the audio thread. It shares the states of the effects that `before` has
 * too, and also holds those that only `before` has, to fade them out. */
void effect_chain_create(struct effect_chain *chain, struct arena *arena,
                         const struct mix_format *format, const struct effect_spec *specs,
                         uint32_t count, const struct effect_chain *before);
void effect_chain_free(struct effect_chain *chain);

/* Carries on from `before`, on the audio thread. With `keeps_removed`, removed effects run on. */
void effect_chain_take_over(struct effect_chain *chain, const struct effect_chain *before,
                            bool was_sounding, bool keeps_removed);

/* Builds a submix's chain on the audio thread, in effect_chain_size() bytes of any alignment. None
 * of the effects may have a `prepare`. */
size_t effect_chain_size(const struct mix_format *format, const struct effect_spec *specs,
                         uint32_t count);
struct effect_chain effect_chain_build(const struct mix_format *format,
                                       const struct effect_spec *specs, uint32_t count,
                                       void *memory);
