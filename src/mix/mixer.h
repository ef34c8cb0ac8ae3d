/* The mixer turns voices into blocks of output:
 *
 *     voices ─► (submixes) ─► buses ─► master ─► limiter
 *                   └─► rooms ─┘
 *
 * Its voices are panned for speakers or, with headphones.h, for two ears.
 *
 * It is told about clips, positions, gains and directions, and knows nothing of projects or plays.
 * Except where a comment says otherwise, all of mix/ is for one thread, and never allocates. */
#pragma once

#include "dsp/limiter.h"
#include "mix/bus_graph.h"
#include "mix/voice.h"
#include "mix/voice_renderer.h"

struct mixer_options {
    const struct kernels *kernels;
    const struct panner *panner; /* The mixer borrows the panner. */
    uint32_t rate, block;
    uint32_t voices;           /* This limit counts released voices too. */
    uint32_t crossfade_blocks; /* A change of routing is spread over this many blocks. */
};

struct mixer {
    struct mix_format format;
    int64_t frame; /* The next block starts at this frame. */
    struct voices voices;
    struct list submixes;
    struct bus_graph *graph;

    struct resampler *resampler; /* This is one of the next two. */
    struct resampler *high_resampler, *fast_resampler;
    struct voice_renderer renderer;
    struct limiter *limiter;
    struct headphones *headphones; /* This is NULL until the mixer is given some. */
};

/* These two are not for the audio thread. The mixer must be all zeroes to begin with, and the arena
 * must have `on_exhaustion` set. Returns false if other memory runs out. Free the mixer either
 * way. */
bool mixer_init(struct mixer *mixer, struct arena *arena, const struct mixer_options *options);
void mixer_free(struct mixer *mixer);

void mixer_set_quality(struct mixer *mixer, enum quality quality);

/* Borrows the graph, which the mixer needs before its first block. Voices and submixes move to the
 * buses of the same ids. The peaks move too; bus_graph_take_over() moves the sound. */
void mixer_set_graph(struct mixer *mixer, struct bus_graph *graph);

/* Crossfades between the speakers and the headphones, or jumps if no block has been mixed yet. The
 * mixer borrows the headphones, which were made for its voices and are the same in every call. */
void mixer_switch_headphones(struct mixer *mixer, struct headphones *headphones, bool is_on);

/* Returns what the last switch asked for, even while its crossfade lasts. */
bool mixer_is_on_headphones(const struct mixer *mixer);

/* Writes one block, interleaved, in which these rooms ring. It is late by limiter_delay(). */
void mixer_render(struct mixer *mixer, const struct room_requests *rooms, float *out);
