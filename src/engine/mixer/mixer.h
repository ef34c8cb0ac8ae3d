/* Mixes the real voices into their buses, a whole block at a time, in three stages: read each
 * channel into a lane at its speed; filter the lanes side by side; add each to its outputs. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "dsp/filter.h"
#include "dsp/lane_mixer.h"
#include "dsp/limiter.h"
#include "dsp/resampler.h"
#include "engine/engine.h"
#include "engine/mixer/speakers.h"
#include "engine/mixer/voice.h"

/* A lane between stages one and three. */
struct pending_lane {
    struct lane *lane;
    const struct outlet *outlet;
    uint32_t channel, ramp_blocks;
};

struct mixer {
    const struct kernels *kernels;
    struct resampler *resampler, *high, *fast; /* the first is one of the others */
    struct limiter *limiter;
    struct filter_setup filters;
    struct speakers speakers;

    struct pool voice_pool, lane_pool;
    struct list voices, dying;
    uint32_t real; /* voices that a node owns */

    float *window; /* source frames that do not lie together in memory are gathered here */
    float *rows;   /* a block for each pending lane */
    struct pending_lane pending[FILTER_GROUP];
    uint32_t pending_count;
    struct lane_mixer queue;
};

/* How many voices it can have at once, the dying ones too. */
uint32_t mixer_capacity(const struct model *model);

/* False if memory runs out. */
bool mixer_init(struct engine *engine, const struct engine_options *options);
void mixer_free(struct mixer *mixer);
void mixer_take_settings(struct mixer *mixer, const struct model *model);
void mixer_render(struct engine *engine);

/* For set-up: zeroed, and aligned for the kernels. */
float *mixer_buffer(struct engine *engine, size_t samples);
