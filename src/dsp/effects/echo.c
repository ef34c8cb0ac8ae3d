#include "dsp/effects/echo.h"

#include <string.h>

#include "base/macros.h"
#include "dsp/effects/grain.h"

#define FADE_SECONDS 0.03f

static uint32_t frames_in(float seconds, uint32_t rate)
{
    return (uint32_t)MAX(lrint((double)seconds * rate), SUBBLOCK);
}

size_t echo_size(uint32_t channels, float longest_seconds, uint32_t rate)
{
    return lines_size(channels, frames_in(longest_seconds, rate));
}

void *echo_start(struct echo *echo, void *memory, uint32_t channels, float longest_seconds,
                 uint32_t rate)
{
    *echo = (struct echo){.rate = rate, .fade_grains = frames_in(FADE_SECONDS, rate) / SUBBLOCK};
    void *end = lines_start(&echo->lines, memory, channels, frames_in(longest_seconds, rate));
    echo->quiet = echo->lines.length;
    echo_aim(echo, 0, true);
    return end;
}

void echo_aim(struct echo *echo, float seconds, bool at_once)
{
    echo->wanted = frames_in(seconds, echo->rate);
    if (at_once) {
        echo->delay = echo->next = echo->wanted;
        echo->faded = 0;
    }
}

static void fade_to(float *restrict grain, const float *restrict next, struct stroke progress)
{
    for (int i = 0; i < SUBBLOCK; i++) {
        float x = stroke_at(progress, i);
        grain[i] = lerpf(grain[i], next[i], x * x * (3 - 2 * x));
    }
}

void echo_read(struct echo *echo, float grains[][SUBBLOCK])
{
    const struct lines *lines = &echo->lines;
    for (uint32_t i = 0; i < lines->count; i++)
        memcpy(grains[i], line_past(lines, i, echo->delay), sizeof grains[i]);
    if (echo->faded == 0)
        echo->next = echo->wanted;
    if (echo->next == echo->delay)
        return;

    float step = 1 / (float)echo->fade_grains, from = step * (float)echo->faded;
    for (uint32_t i = 0; i < lines->count; i++)
        fade_to(grains[i], line_past(lines, i, echo->next), stroke_between(from, from + step));
    if (++echo->faded == echo->fade_grains) {
        echo->delay = echo->next;
        echo->faded = 0;
    }
}

void echo_write(struct echo *echo, float grains[][SUBBLOCK])
{
    struct lines *lines = &echo->lines;
    bool heard = false;
    for (uint32_t i = 0; i < lines->count; i++) {
        memcpy(line_head(lines, i), grains[i], sizeof grains[i]);
        heard = heard || grain_is_heard(grains[i]);
    }
    lines_advance(lines);
    echo->quiet = heard ? 0 : MIN(echo->quiet + SUBBLOCK, lines->length);

    /* Once it has died away, a longer delay must not bring old sound back. */
    if (!echo_rings(echo))
        lines->known = MIN(lines->known, echo->quiet);
}

bool echo_rings(const struct echo *echo)
{
    return echo->quiet < MAX(echo->delay, echo->next) + LINE_SPAN;
}
