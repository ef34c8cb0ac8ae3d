/* Sums one block of many signals, each from its own direction, as two ears would hear them.
 *
 * A few signals are each run through filters of their own. Many are first mixed into one row for
 * each of the head's filters, so that the filters run only once. Both ways give the same sum, but
 * for rounding. Each signal brings its own past along and the mixer keeps nothing between sums, so
 * the cheaper way can be chosen afresh every time. */
#pragma once

#include "base/arena.h"
#include "dsp/binaural/fractional_delay.h"
#include "dsp/binaural/head.h"

/* This many signals are mixed into the rows in one pass. */
enum { EAR_MIXER_GROUP = 12 };

struct ear_mixer {
    const struct kernels *kernels;
    const struct head *head;
    uint32_t frames;
    /* A signal needs this many frames before its block. They are a multiple of SUBBLOCK. */
    uint32_t history;
    struct fractional_delay delay;

    uint32_t stride; /* A row has `head->taps` frames and then a block, in this many floats. */
    float *shared;   /* There is a row for each filter of each ear. */
    float *far_ears; /* There is a row for each signal of a group. */
    float *own_taps; /* One ear's filter is put together here. */
    float *out;

    /* These describe the sum under way. */
    bool shares_filters;
    uint32_t waiting;
    struct matrix_input inputs[EARS][EAR_MIXER_GROUP];
};

/* Borrows the head. It is not for the audio thread. Returns false if memory runs out. */
bool ear_mixer_init(struct ear_mixer *mixer, struct arena *arena, const struct kernels *kernels,
                    const struct head *head, uint32_t frames);

/* Begins a sum of that many signals. */
void ear_mixer_begin(struct ear_mixer *mixer, uint32_t count);

/* `samples` points at the block, after its history. Neither the samples nor the response may change
 * until the sum is finished. The nearer ear lags by FRACTIONAL_LAG frames. */
void ear_mixer_add(struct ear_mixer *mixer, const float *samples,
                   const struct ear_response *response);

/* Returns a block for the left ear and then one for the right, which last until the next sum. */
const float *ear_mixer_finish(struct ear_mixer *mixer);
