/* Turns time tags into frames. The wall clock and the output drift apart and jitter, so the mapping
 * between them is smoothed, and then held still for as long as it is nearly right: bundles keep
 * their spacing to the frame, but for a small correction now and then. */
#pragma once

#include <stdint.h>

/* All zeroes is a clock whose frame 0 is the start of 1970. */
struct clock {
    int64_t origin; /* The time of frame 0 that is in use, in nanoseconds since 1970. */
    double error;   /* The origin's smoothed error, in nanoseconds. */
    int64_t observed_at;
    uint32_t observations; /* The count starts again when the wall clock steps. */
};

void clock_observe(struct clock *clock, int64_t origin, int64_t frame, uint32_t rate);

/* Returns the nearest frame, which is far in the past for a tag that means now. */
int64_t clock_frame_of(const struct clock *clock, uint64_t tag, uint32_t rate);

/* Returns the tag of a frame, by a clock of all zeroes. */
uint64_t clock_tag_of(int64_t frame, uint32_t rate);
