/* The renderer lets the device and the null clock share one render callback. A thread must acquire
 * it first, and none waits to do so. The callback therefore runs on one thread at a time. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Writes one interleaved block, on the audio thread. The block's first frame will be heard at
 * `heard_at`, in nanoseconds since 1970. */
typedef void render_callback(void *context, float *block, int64_t heard_at);

struct renderer {
    uint32_t channels, block;
    _Atomic uint32_t rate; /* The rate is 0 until it is settled. */
    /* The device sets this monotonic time, until which the null clock sleeps. */
    _Atomic int64_t claimed_until;
    _Atomic uint32_t underruns;
    _Atomic float load, latency;
    atomic_bool lacks_priority;
    atomic_bool is_idle; /* An idle null clock may run late. */

    atomic_bool running, is_acquired;
    /* The remaining members belong to the thread that has acquired the renderer. */
    render_callback *render;
    void *context;
    float *samples;  /* This holds the latest block. */
    uint32_t unread; /* So many frames at the block's end are still to be read. */
};

/* Returns false if memory runs out. */
bool renderer_init(struct renderer *renderer, uint32_t channels, uint32_t block);
void renderer_free(struct renderer *renderer);

/* Returns the first rate that was ever proposed, which stands for good. */
uint32_t renderer_settle_rate(struct renderer *renderer, uint32_t rate);

/* The renderer can be acquired only between these two calls. Stopping waits for its release. */
void renderer_start(struct renderer *renderer, render_callback *render, void *context);
void renderer_stop(struct renderer *renderer);

bool renderer_try_acquire(struct renderer *renderer);
void renderer_release(struct renderer *renderer);

/* Reads any number of frames from an acquired renderer, and makes a block only when one of its
 * frames is needed. The first frame will be heard at `heard_at`. */
void renderer_read(struct renderer *renderer, float *samples, uint32_t frames, int64_t heard_at);

/* Makes one block on an acquired renderer, and throws it away. */
void renderer_discard_block(struct renderer *renderer, int64_t heard_at);
