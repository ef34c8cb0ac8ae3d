/* The effects of one bus or play, in order, with their bypasses and their modulation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "dsp/effects/effect.h"
#include "model/effect.h"

struct engine;
struct play;

struct effect {
    const struct effect_def *def;
    const struct effect_type *type;
    void *state;
    float settings[FOLEYD_MAX_SETTINGS]; /* as set or authored */
    bool bypass;
    bool leaving;          /* a reload has removed it */
    _Atomic bool has_left; /* and faded out, so the next version can do without it */
    bool unused;           /* since it was last started */
    float share;           /* of the output that has been through it: 0 to 1 */
    float intake;          /* of the input that it is given: it rises from 0 after a bypass */
    bool frozen;           /* its settings are modulated no more */
};

struct rack {
    struct effect *effects;
    uint32_t count;
};

struct effect_format effect_format_of(const struct engine *engine);

/* For a bus; not on the audio thread. It shares the states of the effects that it had before. */
void rack_create(struct engine *engine, struct rack *rack, const struct channel_strip *strip,
                 const struct rack *before);
void rack_free(struct rack *rack);

/* For a play, in memory that the caller gives it. */
struct rack rack_build(const struct engine *engine, const struct channel_strip *strip,
                       void *memory);

/* In place. `play` may be NULL. `wakes` says that nothing has been through it lately. */
void rack_run(struct engine *engine, struct rack *rack, float *samples, struct play *play,
              bool wakes);
bool rack_rings(const struct rack *rack);
/* In place of rack_run() while all is silent: compressors still recover, and follow keys. */
void rack_idle(struct engine *engine, struct rack *rack);

/* When a play starts, its effects' patches take their samples, whether it has a rack yet or not.
 * When it ends those are gone, so its tail keeps the settings that it had last. */
void rack_take_samples(struct play *play);
void rack_freeze(struct rack *rack, struct play *play);

/* With its modulators. */
float effect_setting(struct engine *engine, const struct effect *effect, uint32_t index,
                     struct play *play);
