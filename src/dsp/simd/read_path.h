/* Where the frames of a block fall in the input that they are read from. */
#pragma once

#include <stdint.h>

#define STEP_ONE (INT64_C(1) << 32)
#define STEP_MAX (64 * STEP_ONE)

/* Output frame i reads the input at fraction + i * step + i * (i - 1) / 2 * bend, in 32.32 fixed
 * point. The step stays within (0, STEP_MAX] from the first frame to the last. */
struct read_path {
    uint32_t fraction;
    int64_t step, bend;
};

static inline int64_t read_path_position(struct read_path path, int64_t frame)
{
    return path.fraction + frame * path.step + frame * (frame - 1) / 2 * path.bend;
}

/* Returns the greatest step in a block. */
static inline int64_t read_path_peak(struct read_path path, uint32_t frames)
{
    return path.bend > 0 ? path.step + (frames - 1) * path.bend : path.step;
}
