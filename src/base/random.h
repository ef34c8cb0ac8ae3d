/* Seeded random numbers (splitmix64), which are the same on every machine and safe on the audio
 * thread. */
#pragma once

#include <stdint.h>

struct random {
    uint64_t state; /* Any value is a good seed. */
};

/* Every bit of the result depends on every bit of `value`, so it also serves as a hash. */
static inline uint64_t scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9u;
    value = (value ^ value >> 27) * 0x94D049BB133111EBu;
    return value ^ value >> 31;
}

static inline uint64_t random_bits(struct random *random)
{
    return scramble(random->state += 0x9E3779B97F4A7C15u);
}

/* Returns a number in [0, 1). */
static inline double random_unit(struct random *random)
{
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* Returns a number in [0, count). */
static inline uint32_t random_below(struct random *random, uint32_t count)
{
    return (uint32_t)((random_bits(random) >> 32) * count >> 32);
}

static inline double random_between(struct random *random, double low, double high)
{
    return low == high ? low : low + (high - low) * random_unit(random);
}
