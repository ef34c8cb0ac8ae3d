/* The reverb of the listener's zone: two of them, so that one can fade as the other comes. */
#pragma once

#include "dsp/effects/effect.h"
#include "engine/mixer/bus.h"
#include "model/model.h"

struct engine;

enum { HALL_LOWS, HALL_HIGHS, HALL_REVERB, HALL_STAGES };

struct hall {
    struct preset_def preset;
    float share, next_share; /* of the crossfade, 0 to 1, at this block's start and end */
    bool awake;              /* something may still come out of it */
    struct {
        void *state;
        float settings[FOLEYD_MAX_SETTINGS];
    } stages[HALL_STAGES];
};

struct halls {
    struct effect_format format;
    struct hall halls[2];
    bool is_wanted;     /* some zone has reverb */
    float *buffer;      /* NULL unless it is wanted, or was in an earlier version */
    struct input input; /* what spatial plays send, before any `reverb_wet` */
    bool listening;     /* in this block */
    bool heard_voices;  /* in the one before */
    uint32_t gain_setting, decay_setting;
};

/* Shares the reverbs of the version before, so that their tails go on. */
void halls_init(struct halls *halls, const struct halls *before, struct arena *arena,
                const struct model *model, const struct effect_format *format);
void halls_free(struct halls *halls);

/* Before the voices are mixed; and after, to add the reverb to the master's input. */
void halls_begin_block(struct engine *engine);
void halls_render(struct engine *engine);
