#include "dsp/effects/lines.h"

#include <string.h>

#include "base/macros.h"

static uint32_t length_for(uint32_t longest)
{
    return (longest / SUBBLOCK + 1) * SUBBLOCK + LINE_SPAN;
}

size_t lines_size(uint32_t count, uint32_t longest)
{
    return (size_t)count * (length_for(longest) + LINE_SPAN) * sizeof(float);
}

void *lines_start(struct lines *lines, void *memory, uint32_t count, uint32_t longest)
{
    *lines = (struct lines){memory, count, length_for(longest), .known = LINE_SPAN};
    for (uint32_t i = 0; i < count; i++)
        memset(line_begin(lines, i) + lines->length - LINE_SPAN, 0, LINE_SPAN * sizeof(float));
    return line_begin(lines, count);
}

void lines_advance(struct lines *lines)
{
    for (uint32_t i = 0; lines->head < LINE_SPAN && i < lines->count; i++) {
        float *grain = line_head(lines, i);
        memcpy(grain + lines->length, grain, SUBBLOCK * sizeof(float));
    }
    lines->head += SUBBLOCK;
    if (lines->head == lines->length)
        lines->head = 0;
    lines->known = MIN(lines->known + SUBBLOCK, lines->length);
}
