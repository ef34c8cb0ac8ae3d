/* Delay lines of equal length, written a subblock at a time. They start silent without being
 * cleared, because a read from further back than has been written returns zeroes instead. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "dsp/simd/kernels.h"

/* One read gives this many consecutive frames. */
enum { DELAY_LINE_SPAN = 4 * SUBBLOCK };

struct delay_lines {
    /* Each line ends with a copy of its first DELAY_LINE_SPAN frames, so that no read wraps. */
    float *samples;
    uint32_t count, length;
    uint32_t head; /* The next subblock is written at this index. */
    /* Reads can go this far back. The oldest DELAY_LINE_SPAN frames of that are silent. */
    uint32_t readable;
};

/* Returns the bytes that `count` lines need for delays of up to `longest` frames. */
size_t delay_lines_size(uint32_t count, uint32_t longest);

/* Returns the end of the memory that the lines use. */
void *delay_lines_start(struct delay_lines *lines, void *memory, uint32_t count, uint32_t longest);

/* Call this when the next subblock of every line has been written. */
void delay_lines_advance(struct delay_lines *lines);

static inline float *delay_line_start(const struct delay_lines *lines, uint32_t line)
{
    return lines->samples + (size_t)line * (lines->length + DELAY_LINE_SPAN);
}

static inline float *delay_line_head(const struct delay_lines *lines, uint32_t line)
{
    return delay_line_start(lines, line) + lines->head;
}

/* Returns the samples that begin `delay` frames before the head. */
static inline const float *delay_line_read(const struct delay_lines *lines, uint32_t line,
                                           uint32_t delay)
{
    static const float silence[DELAY_LINE_SPAN];
    if (delay > lines->readable)
        return silence;
    uint32_t head = lines->head;
    return delay_line_start(lines, line) + (head < delay ? head + lines->length : head) - delay;
}
