#define VECTOR_AVX512

#include "dsp/simd/kernel_set.h"

const struct kernels kernels_avx512 = KERNEL_SET("avx512");
