/* How a response is cut into partitions.
 *
 * The head of a response has partitions of one block, so that there is no delay. Later levels have
 * longer ones, which cost less for each frame. A level begins so late that the work on a segment of
 * input can be spread over the time in which the next one arrives (Gardner, "Efficient convolution
 * without input-output delay", 1995). */
#pragma once

#include "dsp/convolution/stepped_fft.h"
#include "dsp/effect_format.h"

enum { MAX_PARTITION_LEVELS = 4 };

/* A run of partitions of one size. */
struct partition_level {
    uint32_t frames;     /* A partition has this many frames, which is a whole number of blocks. */
    uint32_t first, end; /* The level covers these frames of the response. */
    uint32_t count;      /* The last of the partitions may be padded with silence. */
    struct fft_shape shape;
};

struct partitioning {
    struct partition_level levels[MAX_PARTITION_LEVELS];
    uint32_t count;
};

/* A shorter response has the same sizes of partition, and only fewer of them. */
struct partitioning partitioning_for(const struct effect_format *format, uint32_t frames);

/* Returns the groups of bins that hold a spectrum for each of the level's partitions. */
static inline size_t level_group_count(const struct partition_level *level)
{
    return (size_t)level->count * level->shape.bins / GROUP_BINS;
}

/* Returns the index, among those, of one band of one spectrum. A band's spectra lie together. */
static inline size_t level_group_index(const struct partition_level *level, size_t band,
                                       size_t partition)
{
    return (band * level->count + partition) * (level->shape.band_bins / GROUP_BINS);
}
