/* The impulse responses of a real head, as they were measured. */
#pragma once

#include <stddef.h>

#include "dsp/binaural/head.h"

/* There is at least one measurement, and every number is finite. */
struct measurements {
    float rate;
    uint32_t count, length;
    const struct vec3 *positions; /* Each source lies away from the origin, on head.h's axes. */
    const float *responses;       /* Each measurement has `length` samples for each ear. */
    const float *delays;          /* Each response starts after its own number of samples. */
};

static inline const float *measured_response(const struct measurements *measurements,
                                             uint32_t index, int ear)
{
    return measurements->responses + ((size_t)index * EARS + ear) * measurements->length;
}
