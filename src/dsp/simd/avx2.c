#define VECTOR_AVX2

#include "dsp/simd/kernel_set.h"

const struct kernels kernels_avx2 = KERNEL_SET("avx2");
