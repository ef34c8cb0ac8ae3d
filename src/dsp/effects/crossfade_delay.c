#include "dsp/effects/crossfade_delay.h"

#include <string.h>

#include "base/macros.h"
#include "dsp/effects/smoothing.h"

#define FADE_SECONDS 0.03f

static uint32_t frames_in(float seconds, uint32_t rate)
{
    return (uint32_t)MAX(lrint((double)seconds * rate), SUBBLOCK);
}

size_t crossfade_delay_size(uint32_t channels, float longest_seconds, uint32_t rate)
{
    return delay_lines_size(channels, frames_in(longest_seconds, rate));
}

void *crossfade_delay_start(struct crossfade_delay *line, void *memory, uint32_t channels,
                            float longest_seconds, uint32_t rate)
{
    *line = (struct crossfade_delay){.rate = rate,
                                     .fade_subblocks = frames_in(FADE_SECONDS, rate) / SUBBLOCK};
    void *end = delay_lines_start(&line->lines, memory, channels, frames_in(longest_seconds, rate));
    line->quiet = line->lines.length;
    crossfade_delay_set(line, 0, true);
    return end;
}

void crossfade_delay_set(struct crossfade_delay *line, float seconds, bool at_once)
{
    line->wanted = frames_in(seconds, line->rate);
    if (at_once) {
        line->current = line->next = line->wanted;
        line->faded = 0;
    }
}

static void fade_to(float *restrict subblock, const float *restrict next,
                    struct linear_ramp progress)
{
    for (int i = 0; i < SUBBLOCK; i++) {
        float x = ramp_value(progress, i);
        subblock[i] = lerpf(subblock[i], next[i], x * x * (3 - 2 * x));
    }
}

void crossfade_delay_read(struct crossfade_delay *line, float subblocks[][SUBBLOCK])
{
    const struct delay_lines *lines = &line->lines;
    for (uint32_t i = 0; i < lines->count; i++)
        memcpy(subblocks[i], delay_line_read(lines, i, line->current), sizeof subblocks[i]);
    if (line->faded == 0)
        line->next = line->wanted;
    if (line->next == line->current)
        return;

    float step = 1 / (float)line->fade_subblocks, from = step * (float)line->faded;
    for (uint32_t i = 0; i < lines->count; i++)
        fade_to(subblocks[i], delay_line_read(lines, i, line->next),
                ramp_between(from, from + step));
    if (++line->faded == line->fade_subblocks) {
        line->current = line->next;
        line->faded = 0;
    }
}

void crossfade_delay_write(struct crossfade_delay *line, float subblocks[][SUBBLOCK])
{
    struct delay_lines *lines = &line->lines;
    bool heard = false;
    for (uint32_t i = 0; i < lines->count; i++) {
        memcpy(delay_line_head(lines, i), subblocks[i], sizeof subblocks[i]);
        heard = heard || subblock_is_audible(subblocks[i]);
    }
    delay_lines_advance(lines);
    line->quiet = heard ? 0 : MIN(line->quiet + SUBBLOCK, lines->length);

    /* Once the sound has died away, a longer delay must not bring it back. */
    if (!crossfade_delay_rings(line))
        lines->readable = MIN(lines->readable, line->quiet);
}

bool crossfade_delay_rings(const struct crossfade_delay *line)
{
    return line->quiet < MAX(line->current, line->next) + DELAY_LINE_SPAN;
}
