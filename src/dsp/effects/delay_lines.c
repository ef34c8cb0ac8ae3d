#include "dsp/effects/delay_lines.h"

#include <string.h>

#include "base/macros.h"

static uint32_t length_for(uint32_t longest)
{
    return (longest / SUBBLOCK + 1) * SUBBLOCK + DELAY_LINE_SPAN;
}

size_t delay_lines_size(uint32_t count, uint32_t longest)
{
    return (size_t)count * (length_for(longest) + DELAY_LINE_SPAN) * sizeof(float);
}

void *delay_lines_start(struct delay_lines *lines, void *memory, uint32_t count, uint32_t longest)
{
    *lines = (struct delay_lines){memory, count, length_for(longest), .readable = DELAY_LINE_SPAN};
    for (uint32_t i = 0; i < count; i++)
        memset(delay_line_start(lines, i) + lines->length - DELAY_LINE_SPAN, 0,
               DELAY_LINE_SPAN * sizeof(float));
    return delay_line_start(lines, count);
}

void delay_lines_advance(struct delay_lines *lines)
{
    for (uint32_t i = 0; lines->head < DELAY_LINE_SPAN && i < lines->count; i++) {
        float *subblock = delay_line_head(lines, i);
        memcpy(subblock + lines->length, subblock, SUBBLOCK * sizeof(float));
    }
    lines->head += SUBBLOCK;
    if (lines->head == lines->length)
        lines->head = 0;
    lines->readable = MIN(lines->readable + SUBBLOCK, lines->length);
}
