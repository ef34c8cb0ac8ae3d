/* An impulse response that is ready for convolvers of one format: converted to its rate, cut into
 * partitions and transformed. It never changes, so any number of
 * convolvers may use it at once. The audio thread may read it, but calls nothing here. */
#pragma once

#include "dsp/convolution/impulse.h"
#include "dsp/convolution/partitions.h"

struct convolution_response {
    uint32_t frames; /* The length is at the format's rate. */
    /* The channels repeat in turn over the format's. There are no more than the format has. */
    uint32_t channels;
    float original_gain; /* This gain undoes the normalising. Without that, it is 1. */

    /* The remaining members are private to this folder. */
    struct partitioning partitioning;
    /* A level has all the spectra of its first channel, then those of the next. */
    struct bin_group *spectra[MAX_PARTITION_LEVELS];
};

/* Returns NULL if memory runs out. It does not keep the impulse.
 * `normalizes` scales it to unit energy at the format's rate, averaged over the impulse's channels.
 * Otherwise each frequency keeps the gain that it has in the impulse. */
const struct convolution_response *convolution_response_create(const struct impulse *impulse,
                                                               const struct effect_format *format,
                                                               bool normalizes);

/* NULL is ignored. */
void convolution_response_free(const struct convolution_response *response);
