#include "engine/fade.h"

#include "engine/state.h"

float fade_level(const struct node *node, double frame)
{
    float level = 1;
    for (; node; node = node->parent)
        level *= glide_at(&node->fade, frame);
    return level;
}

double fade_next_corner(const struct node *node, double frame)
{
    double corner = INFINITY;
    for (; node; node = node->parent)
        corner = fmin(corner, glide_next_corner(&node->fade, frame));
    return corner;
}

void fade_to(struct node *node, float level, double frames)
{
    struct engine *engine = node->play->engine;
    NODE_EACH(below, node) {
        if (node_is_sounding_clip(below) && below->clip.voice)
            voice_trace(engine, below->clip.voice, engine->now);
    }
    glide_to(&node->fade, level, play_now(node->play), frames);
}

void fade_in(struct node *node, double frames)
{
    node->fade = glide_resting(0);
    fade_to(node, 1, frames);
}
