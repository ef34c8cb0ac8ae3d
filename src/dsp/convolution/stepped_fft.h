/* A transform for convolving real signals, which is made in small steps, so that a long one can be
 * spread over many blocks.
 *
 * The two halves of the samples are the real and imaginary parts of a polynomial modulo z^n - i.
 * Passes of butterflies split that into bands, each a short polynomial that kissfft transforms on
 * its own. Multiplying two spectra convolves their signals; what wraps round changes its sign. */
#pragma once

#include <kiss_fft.h>
#include <stddef.h>
#include <stdint.h>

enum { GROUP_BINS = 8, MAX_BAND_BINS = 64 };

/* A band's spectrum is an array of these, which lets the compiler multiply spectra in vectors. */
struct bin_group {
    float real[GROUP_BINS], imaginary[GROUP_BINS];
};

struct fft_shape {
    uint32_t bins; /* The transform takes twice this many samples. */
    uint32_t bands, band_bins;
    uint32_t split_steps, step_butterflies;
};

struct stepped_fft {
    struct fft_shape shape;
    float *samples; /* Every step works on these in place. */

    /* The remaining members are private. */
    kiss_fft_cfg forward, inverse;
    kiss_fft_cpx *scratch;    /* There is room for two bands. */
    kiss_fft_cpx *roots;      /* Each split has one, in the order of a binary heap. */
    struct bin_group *twists; /* These turn each band into one modulo z^n - 1. */
};

/* The bins are the least power of two that is large enough, and at least 16. */
struct fft_shape fft_shape_for(uint32_t least_bins);

/* The memory is aligned for any type. No later call allocates. */
size_t stepped_fft_size(struct fft_shape shape);
struct stepped_fft stepped_fft_init(void *memory, struct fft_shape shape);

/* To transform the samples, take each step of the split in order, and then transform each band. */
void stepped_fft_split(const struct stepped_fft *fft, uint32_t step);
void stepped_fft_forward(const struct stepped_fft *fft, uint32_t band, struct bin_group *spectrum);

/* To go back, invert each band, and then take each step of the join in order. There are as many as
 * the split has. The samples come out `bins` times too large. */
void stepped_fft_inverse(const struct stepped_fft *fft, uint32_t band,
                         const struct bin_group *spectrum);
void stepped_fft_join(const struct stepped_fft *fft, uint32_t step);
