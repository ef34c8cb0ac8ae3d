/* The mixer's inner loops, once for each instruction set. One set is chosen at start-up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A block is a multiple of BLOCK_GRAIN frames. Buffers that kernels write are DSP_ALIGN aligned. */
enum { BLOCK_GRAIN = 16, BLOCK_MAX = 1024, DSP_ALIGN = 64 };

enum isa { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_COUNT };

/* Frame i of a lane is added to out[i] at a gain of `gain + i * slope`. */
struct tap {
    float *out;
    float gain, slope;
};

struct kernels {
    const char *name; /* as --isa spells it */
    /* Stage three. `lane` need not be aligned. `next`, which may be NULL, is where a later call
     * will read as many frames, and is fetched into the cache meanwhile. */
    void (*mix)(const float *lane, const struct tap *taps, uint32_t tap_count, uint32_t frames,
                const float *next);
};

/* NULL if this build or this processor lacks it. */
const struct kernels *kernels_for(enum isa isa);
const struct kernels *kernels_best(void);
const char *isa_name(enum isa isa);

/* Flushes denormals to zero on this thread, and returns the mode to put back afterwards. */
uint64_t denormals_flush(void);
void denormals_restore(uint64_t mode);
