/* The system's clocks. Times and durations are in nanoseconds, unless a name says otherwise. */
#pragma once

#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* The audio thread may read both clocks. The wall clock counts from 1970, and can be set. */
int64_t monotonic_now(void);
int64_t wall_now(void);

static inline double monotonic_seconds(void)
{
    return (double)monotonic_now() / SECOND;
}

/* A signal can cut the sleep short. */
void sleep_for(int64_t duration);

/* The result is exact to the nanosecond for any count of frames. */
static inline int64_t duration_of_frames(uint64_t frames, uint32_t rate)
{
    return (int64_t)(frames / rate * SECOND + frames % rate * SECOND / rate);
}
