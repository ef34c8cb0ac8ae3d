/* How a response is cut into partitions, and how their spectra are stored.
 *
 * The head of a response has partitions of one block, so that there is no delay. Later levels have
 * longer ones, which cost less for each frame. A level begins so late that the work on a segment of
 * input can be spread over the time in which the next one arrives (Gardner, "Efficient convolution
 * without input-output delay", 1995). */
#pragma once

#include "dsp/effect_format.h"
#include "dsp/fft.h"

enum { MAX_PARTITION_LEVELS = 4, GROUP_BINS = 8 };

/* A spectrum is an array of these, which lets the compiler multiply spectra in vectors. */
struct bin_group {
    float real[GROUP_BINS], imaginary[GROUP_BINS];
};

/* A run of partitions of one size. */
struct partition_level {
    uint32_t frames;     /* A partition has this many frames, which is a whole number of blocks. */
    uint32_t first, end; /* The level covers these frames of the response. */
    uint32_t count;      /* The last of the partitions may be padded with silence. */
    uint32_t groups;     /* Each spectrum has this many groups of bins. */
};

struct partitioning {
    struct partition_level levels[MAX_PARTITION_LEVELS];
    uint32_t count;
};

/* A shorter response has the same sizes of partition, and only fewer of them. */
struct partitioning partitioning_for(const struct effect_format *format, uint32_t frames);

/* These copy the transform's spectrum to groups of bins, and back. */
void spectrum_store(const struct fft *fft, struct bin_group *groups);
void spectrum_fetch(const struct fft *fft, const struct bin_group *groups);
