#include "engine/nodes/fade_level.h"

/* A curved fade is drawn in this many straight pieces, of at least this many frames. */
enum { CURVE_PIECES = 16, SHORTEST_PIECE = 32 };

float fade_shape_at(enum fade_shape shape, float x)
{
    if (shape == SHAPE_LINEAR || x == 0 || x == 1)
        return x;
    return shape == SHAPE_EQUAL_POWER ? sinf(x * (float)(PI / 2)) : x * x * (3 - 2 * x);
}

float fade_shape_inverse(enum fade_shape shape, float level)
{
    if (shape == SHAPE_LINEAR || level == 0 || level == 1)
        return level;
    return shape == SHAPE_EQUAL_POWER ? asinf(level) * (float)(2 / PI)
                                      : 0.5f - sinf(asinf(1 - 2 * level) / 3);
}

float node_fade_at(const struct node *node, double frame)
{
    return fade_shape_at(node->fade_shape, glide_at(&node->fade, frame));
}

static double envelope_frames(const struct node *node, struct duration duration)
{
    return play_frames(node->play, duration.is_musical ? duration.seconds / node->music.tempo_speed
                                                       : duration.seconds);
}

/* Returns the envelope's attack, or its decay once the attack is over. */
static struct glide envelope_segment(const struct node *node, double frame)
{
    const struct envelope *envelope = node->def->envelope;
    double peak = node->started_at + envelope_frames(node, envelope->attack);
    if (frame < peak && envelope->attack.seconds > 0)
        return (struct glide){0, 1, node->started_at, peak};
    double fall = peak + envelope_frames(node, envelope->hold);
    return (struct glide){1, envelope->sustain, fall,
                          fall + envelope_frames(node, envelope->decay)};
}

float node_envelope_at(const struct node *node, double frame)
{
    if (!node->def->envelope)
        return 1;
    frame = clamp(frame, node->started_at, node->released_at);
    struct glide segment = envelope_segment(node, frame);
    return glide_at(&segment, frame);
}

float fade_level(const struct node *node, double frame)
{
    float level = 1;
    for (; node; node = node->parent)
        level *= node_fade_at(node, frame) * node_envelope_at(node, frame);
    return level;
}

struct envelope_ceiling envelope_ceiling(const struct node *node, double frame)
{
    struct envelope_ceiling ceiling = {1, INFINITY};
    for (; node; node = node->parent) {
        if (!node->def->envelope)
            continue;
        struct glide decay = envelope_segment(node, INFINITY);
        bool is_released = frame >= node->released_at;
        ceiling.level *= is_released ? node_envelope_at(node, frame) : glide_at(&decay, frame);
        if (!is_released && decay.to < 1 && glide_is_moving(&decay, frame))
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
        struct glide segment = envelope_segment(node, frame);
        corner = fmin(corner, glide_next_corner(&segment, frame));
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
