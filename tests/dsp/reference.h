/* The kernels in plain C: one sample at a time, in double precision, straight from their contracts.
 */
#pragma once

#include "dsp/simd/kernels.h"

extern const struct kernels kernels_reference;
