#include "dsp/simd/kernels.h"

#include <stddef.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

extern const struct kernels kernels_portable, kernels_avx2, kernels_avx512;

const struct kernels *kernels_for(enum isa isa)
{
#ifdef HAVE_AVX512
    if (isa == ISA_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return &kernels_avx512;
#endif
#ifdef HAVE_AVX2
    if (isa == ISA_AVX2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &kernels_avx2;
#endif
    return isa == ISA_PORTABLE ? &kernels_portable : NULL;
}

const struct kernels *kernels_best(void)
{
    enum isa isa = ISA_COUNT - 1;
    while (!kernels_for(isa))
        isa--;
    return kernels_for(isa);
}

const char *isa_name(enum isa isa)
{
    static const char *const names[ISA_COUNT] = {"portable", "avx2", "avx512"};
    return names[isa];
}

uint64_t denormals_flush(void)
{
    uint64_t mode = 0;
#if defined(__SSE__)
    enum { FLUSH_RESULTS = 1 << 15, FLUSH_OPERANDS = 1 << 6 };
    mode = _mm_getcsr();
    denormals_restore(mode | FLUSH_RESULTS | FLUSH_OPERANDS);
#elif defined(__aarch64__)
    enum { FLUSH = 1 << 24 };
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    denormals_restore(mode | FLUSH);
#endif
    return mode;
}

void denormals_restore(uint64_t mode)
{
#if defined(__SSE__)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#else
    (void)mode;
#endif
}
