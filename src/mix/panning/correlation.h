/* Keeps the power of a stereo sound whose two channels are each panned with their power whole.
 * Where they share a speaker, channels that are alike add up to as much as 3 dB more than unlike
 * ones. No fixed gains suit both, so this measures how alike they are, and gives a gain that undoes
 * it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* All zeroes is a sound of which nothing has been heard. */
struct correlation {
    /* These are sums over the recent frames: of each channel's squares, and of their products. */
    double left, right, product;
    double frames;
    /* The gain falls short of 1 by this much, at the start of the block and at its end. */
    float former_cut, cut;
    bool has_cut; /* A block with some sound in it has ended. */
};

/* Takes in further frames of the clip, which has that rate. */
void correlation_measure(struct correlation *correlation, const float *left, const float *right,
                         uint32_t count, uint32_t rate);

/* Sets the gain for a block that has been measured. Each channel is panned by `count` gains. */
void correlation_update(struct correlation *correlation, const float *left, const float *right,
                        uint32_t count);

/* Applies the gain to a block of either channel. */
void correlation_apply(const struct correlation *correlation, float *samples, uint32_t count);
