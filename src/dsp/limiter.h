/* The look-ahead limiter that ends the master bus. */
#pragma once

#include <stdint.h>

/* With an infinite ceiling the limiter only delays. Returns NULL if memory runs out. */
struct limiter *limiter_create(uint32_t rate, uint32_t channels, float ceiling_db);
void limiter_free(struct limiter *limiter);

/* Only the audio thread may call this. */
void limiter_set_ceiling(struct limiter *limiter, float ceiling_db);

/* Returns the limiter's delay in frames, which is 2 ms to the nearest frame. */
uint32_t limiter_delay(uint32_t rate);

/* The audio thread passes a finite block, one channel after another, and gets it interleaved. No
 * sample leaves above the ceiling, and the gain is exactly 1 unless the ceiling is at stake. */
void limiter_run(struct limiter *limiter, const float *planar, float *interleaved, uint32_t frames);
