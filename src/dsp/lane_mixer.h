/* Stage three. Most lanes go to the same two buffers, and adding several of those
 * in one pass saves reading and writing the buffers for each. The order of the additions is kept,
 * so the sum is, bit for bit, what kernels.mix would have made. */
#pragma once

#include <stdint.h>

#include "dsp/kernels.h"

struct mix_queue {
    const struct kernels *kernels;
    uint32_t frames;
    uint32_t count; /* lanes that wait in the group */
    struct mix_group group;
};

/* As kernels.mix, but the lane must not change, nor its buffers be used, until the next flush. */
void mix_queue_add(struct mix_queue *queue, const float *lane, const struct tap *taps,
                   uint32_t tap_count, const float *next);
void mix_queue_flush(struct mix_queue *queue);
