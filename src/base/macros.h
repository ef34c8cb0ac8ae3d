/* Small macros that every folder uses. */
#pragma once

#include <limits.h>
#include <stddef.h>

/* Some libraries' headers define MIN and MAX too. Each evaluates an argument twice. */
#ifndef MIN
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#endif

#define ROUND_UP(number, step) (((number) + (step)-1) / (step) * (step))

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Gives -1, 0 or 1, as qsort() wants. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Gives the struct of `type` whose `member` is at `pointer`. */
#define CONTAINER_OF(pointer, type, member) \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* Shrinks a large capacity for the fuzzer, so that short inputs reach its end. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define CAPACITY_OF(count) ((count) / 8192)
#else
#define CAPACITY_OF(count) (count)
#endif

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
