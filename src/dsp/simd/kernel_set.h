/* All the kernels, for the instruction set that the including file has chosen. */
#pragma once

#include "dsp/simd/convolve.h"
#include "dsp/simd/filter_bank.h"
#include "dsp/simd/fir.h"
#include "dsp/simd/interpolate.h"
#include "dsp/simd/kernels.h"
#include "dsp/simd/matrix.h"
#include "dsp/simd/mix.h"

#define KERNEL_SET(isa)                                                                     \
    {                                                                                       \
        .name = (isa), .halve = halve, .blend = blend, .convolve = convolve,                \
        .convolve_twice = convolve_twice, .interpolate = interpolate,                       \
        .interpolate_cubic = interpolate_cubic, .filter = filter_bank_run, .mix = mix,      \
        .mix_group = mix_group, .fir = fir, .sum_rows = sum_rows, .mix_matrix = mix_matrix, \
    }
