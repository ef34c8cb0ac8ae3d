/* Reads a timeline, and works out where each child lies on it. */
#include <math.h>

#include "base/units.h"
#include "load/extent.h"
#include "load/kinds.h"

static struct span_def read_span(struct loader *loader, const struct value *map,
                                 const struct node_def *child)
{
    const struct field *fields = node_child_fields[NODE_TIMELINE];
    double at = 0, length = INFINITY;
    form_double(loader, map, fields, "at", &at);
    form_double(loader, map, fields, "length", &length);
    if (at + length <= at)
        mistake(loader, value_get(map, "length")->place, "length must be above 0");

    bool async = child->kind != NODE_CLIP;
    if (form_flag(loader, map, fields, "async", &async) && !async && child->kind != NODE_CLIP)
        mistake(loader, value_get(map, "async")->place, "only a clip can be synchronous");
    return (struct span_def){at, at + length, .synchronous = !async};
}

void timeline_read(struct loader *loader, struct node_def *node, const struct value *content,
                   const struct value *map)
{
    const struct value *const *items = node_read_list(loader, node, content);
    struct span_def *drafts = SCRATCH_NEW(loader, struct span_def, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++)
        drafts[i] = read_span(loader, items[i], node->children[i]);
    node->timeline.spans = drafts;
    timeline_read_logic(loader, &node->timeline, map);
}

static float lowest_point(const struct curve *curve)
{
    float lowest = curve->points[0].y;
    for (uint32_t i = 1; i < curve->count; i++)
        lowest = fminf(lowest, curve->points[i].y);
    return lowest;
}

static float lowest_pitch(const struct node_def *node)
{
    float pitch = (float)node->pitch.low;
    for (uint32_t i = 0; i < node->inputs.curve_count; i++) {
        if (node->inputs.curves[i].property == PROPERTY_PITCH)
            pitch += lowest_point(&node->inputs.curves[i].automation.curve);
    }
    return clampf(pitch, -PITCH_LIMIT, PITCH_LIMIT);
}

/* The longest that a clip's own keys can make it, so that its span never cuts it short. */
static double clip_length(const struct node_def *node)
{
    const struct clip_def *def = &node->clip;
    double repeats = (double)(node->passes - 1) * (def->loop_end - def->loop_first);
    double seconds = (def->clip->frames - def->start + repeats) / def->clip->rate;
    return node->delay.high + seconds / speed_from_semitones(lowest_pitch(node));
}

void timeline_finish(struct loader *loader, struct node_def *node, const struct value *map)
{
    (void)map;
    struct span_def *spans = MODEL_NEW(loader, struct span_def, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct node_def *child = node->children[i];
        struct span_def span = node->timeline.spans[i];
        span.endless = extent_of(loader, child).endless;
        if (child->kind == NODE_CLIP && child->clip.clip && isinf(span.end) && !span.endless)
            span.end = span.at + clip_length(child);
        spans[i] = span;
    }
    node->timeline.spans = spans;
}
