/* Mixes voices into their destinations, a whole block at a time, in three stages. It reads each
 * channel of a clip into a lane at the voice's speed, filters many lanes side by side, and adds
 * each lane to its destinations. */
#pragma once

#include "dsp/lane_mixer.h"
#include "mix/headphones.h"
#include "mix/voice.h"

struct voice_renderer {
    struct mix_format format;
    uint32_t gain_count; /* This many of a lane's gains are in use. */
    float *window;       /* Frames that do not lie together in memory are gathered here. */
    float *rows;         /* Each pending lane has a row of one block. */
    /* These lanes have been read, and wait for enough others to be filtered with. */
    struct lane_block pending[FILTER_GROUP];
    uint32_t pending_count;
    struct lane_mixer lane_mixer;

    /* These hold only while a block is being rendered. */
    struct resampler *resampler;
    struct bus_graph *graph;
    struct headphones *headphones;
    bool is_plain_stereo;
    int64_t frame;
};

/* The arena must have `on_exhaustion` set. */
void voice_renderer_init(struct voice_renderer *renderer, struct arena *arena,
                         const struct mix_format *format);

/* Renders the block that starts at `frame`. `headphones` is NULL unless they are heard. */
void voice_renderer_run(struct voice_renderer *renderer, struct list *voices,
                        struct resampler *resampler, struct bus_graph *graph,
                        struct headphones *headphones, int64_t frame);
