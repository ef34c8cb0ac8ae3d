/* The source, as the device and the null clock share it. Whoever renders must first take the token,
 * and nobody waits for it, so the source sees one thread at a time. */
#pragma once

#include <stdatomic.h>

#include "output/output.h"

struct feed {
    uint32_t channels, block;
    _Atomic uint32_t rate; /* 0 until it is settled */
    /* By the device: the null clock rests until this monotonic time. */
    _Atomic int64_t claimed_until;
    _Atomic uint32_t underruns;
    _Atomic float load, latency;
    atomic_bool lacks_priority;
    atomic_bool dozing; /* the null clock may run late */

    atomic_bool running, token_taken;
    /* The rest belongs to whoever holds the token. */
    output_source *source;
    void *context;
    float *samples;  /* the latest block */
    uint32_t unread; /* frames at its end */
};

/* False if memory runs out. */
bool feed_init(struct feed *feed, uint32_t channels, uint32_t block);
void feed_free(struct feed *feed);

/* The first rate to be proposed stands for good. Returns that one. */
uint32_t feed_settle_rate(struct feed *feed, uint32_t rate);

/* The token is to be had only between these two. Stopping waits for it to be returned. */
void feed_start(struct feed *feed, output_source *source, void *context);
void feed_stop(struct feed *feed);

bool feed_take_token(struct feed *feed);
void feed_return_token(struct feed *feed);

/* With the token. Reads any number of frames, and makes a block only when one of its frames is
 * needed. The first will be heard at `heard_at`. */
void feed_read(struct feed *feed, float *samples, uint32_t frames, int64_t heard_at);

/* With the token. Makes one block for nobody. */
void feed_discard_block(struct feed *feed, int64_t heard_at);
