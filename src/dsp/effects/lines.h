/* Delay lines of one length, written a grain at a time. They start silent without being cleared:
 * whatever lies further back than has been written is read from a stretch of zeroes instead. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "dsp/kernels.h"

/* How many frames in a row can be read from one place. */
enum { LINE_SPAN = 4 * SUBBLOCK };

struct lines {
    float *samples; /* each line ends with a copy of its first LINE_SPAN, so that no read wraps */
    uint32_t count, length;
    uint32_t head;  /* where the next grain goes */
    uint32_t known; /* how far back they can be read; the oldest LINE_SPAN of that is silent */
};

/* The memory that they need, for delays of up to `longest` frames. */
size_t lines_size(uint32_t count, uint32_t longest);

/* Returns the end of the memory that they took. */
void *lines_start(struct lines *lines, void *memory, uint32_t count, uint32_t longest);

/* Call when the next grain of every line has been written. */
void lines_advance(struct lines *lines);

static inline float *line_begin(const struct lines *lines, uint32_t line)
{
    return lines->samples + (size_t)line * (lines->length + LINE_SPAN);
}

static inline float *line_head(const struct lines *lines, uint32_t line)
{
    return line_begin(lines, line) + lines->head;
}

/* What was written from `delay` frames before the head on. */
static inline const float *line_past(const struct lines *lines, uint32_t line, uint32_t delay)
{
    static const float silence[LINE_SPAN];
    if (delay > lines->known)
        return silence;
    uint32_t head = lines->head;
    return line_begin(lines, line) + (head < delay ? head + lines->length : head) - delay;
}
