#include "dsp/simd/kernel_set.h"

const struct kernels kernels_portable = KERNEL_SET("portable");
