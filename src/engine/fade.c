#include "engine/fade.h"

#include "base/units.h"
#include "engine/state.h"

/* A curved fade is followed in so many straight pieces at least. */
enum { CURVE_PIECES = 16, SHORTEST_PIECE = 32 };

float fade_shaped(enum fade_shape shape, float x)
{
    if (shape == SHAPE_LINEAR || x == 0 || x == 1)
        return x;
    return shape == SHAPE_EQUAL_POWER ? sinf(x * (float)(PI / 2)) : x * x * (3 - 2 * x);
}

static float unshaped(enum fade_shape shape, float level)
{
    if (shape == SHAPE_LINEAR || level == 0 || level == 1)
        return level;
    return shape == SHAPE_EQUAL_POWER ? asinf(level) * (float)(2 / PI)
                                      : 0.5f - sinf(asinf(1 - 2 * level) / 3);
}

float fade_own(const struct node *node, double frame)
{
    return fade_shaped(node->fade_shape, glide_at(&node->fade, frame));
}

/* Its attack, or once that is over its decay. */
static struct glide envelope_slope(const struct node *node, double frame)
{
    const struct envelope *envelope = node->def->envelope;
    const struct engine *engine = node->play->engine;
    double peak = node->started_at + engine_frames(engine, envelope->attack);
    if (frame < peak && envelope->attack > 0)
        return (struct glide){0, 1, node->started_at, peak};
    double fall = peak + engine_frames(engine, envelope->hold);
    return (struct glide){1, envelope->sustain, fall,
                          fall + engine_frames(engine, envelope->decay)};
}

float fade_envelope(const struct node *node, double frame)
{
    if (!node->def->envelope)
        return 1;
    frame = clamp(frame, node->started_at, node->released_at);
    struct glide slope = envelope_slope(node, frame);
    return glide_at(&slope, frame);
}

float fade_level(const struct node *node, double frame)
{
    float level = 1;
    for (; node; node = node->parent)
        level *= fade_own(node, frame) * fade_envelope(node, frame);
    return level;
}

struct ceiling fade_ceiling(const struct node *node, double frame)
{
    struct ceiling ceiling = {1, INFINITY};
    for (; node; node = node->parent) {
        if (!node->def->envelope)
            continue;
        struct glide decay = envelope_slope(node, INFINITY);
        bool released = frame >= node->released_at;
        ceiling.level *= released ? fade_envelope(node, frame) : glide_at(&decay, frame);
        if (!released && decay.to < 1 && glide_is_moving(&decay, frame))
            ceiling.falls_at = fmin(ceiling.falls_at, fmax(decay.start, frame));
    }
    return ceiling;
}

static double own_next_corner(const struct node *node, double frame)
{
    const struct glide *fade = &node->fade;
    double corner = glide_next_corner(fade, frame);
    if (node->fade_shape != SHAPE_LINEAR && frame >= fade->start && frame < fade->end)
        corner =
            fmin(corner, frame + fmax((fade->end - fade->start) / CURVE_PIECES, SHORTEST_PIECE));
    if (node->def->envelope && frame < node->released_at) {
        struct glide slope = envelope_slope(node, frame);
        corner = fmin(corner, glide_next_corner(&slope, frame));
    }
    return corner;
}

double fade_next_corner(const struct node *node, double frame)
{
    double corner = INFINITY;
    for (; node; node = node->parent)
        corner = fmin(corner, own_next_corner(node, frame));
    return corner;
}

/* What the voices below have been through in this block must be on record before it is changed. */
static void trace_voices(struct node *node)
{
    struct engine *engine = node->play->engine;
    NODE_EACH(below, node) {
        if (node_is_sounding_clip(below) && below->clip.voice)
            voice_trace(engine, below->clip.voice, engine->now);
    }
}

void fade_to(struct node *node, float level, enum fade_shape shape, double at, double frames)
{
    trace_voices(node);
    at = floor(at + 0.5);
    node->fade = (struct glide){unshaped(shape, fade_own(node, at)), level, at, at + frames};
    node->fade_shape = shape;
}

void fade_in(struct node *node, enum fade_shape shape, double at, double frames)
{
    node->fade = glide_resting(0);
    fade_to(node, 1, shape, at, frames);
}

void fade_hold_envelope(struct node *node)
{
    trace_voices(node);
    node->released_at = fmin(node->released_at, play_now(node->play));
}
