/* A clip node plays one audio file. clips.c reads its keys, as they are checked against the
 * file. */
#include "base/units.h"
#include "load/files/confine.h"
#include "load/nodes/clips.h"
#include "load/nodes/node_reader.h"

static const struct field fields[] = {
    {.key = "clip"},
    {"start", DURATION},
    {"loop_points", .unit = UNIT_FRAMES, .max = INT32_MAX},
    {0},
};

static void read_clip(struct loader *loader, const struct node_draft *draft)
{
    clips_use(loader, draft->node, confine_read_path(loader->files, draft->content), draft->content,
              draft->map);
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

/* Returns the longest that a clip's own keys can make it, so that its span never cuts it short. */
static double length(const struct node_def *node)
{
    const struct clip_def *def = &node->clip;
    if (!def->clip)
        return INFINITY;
    double repeats = (double)(node->passes - 1) * (def->loop_end - def->loop_first);
    double seconds = (def->clip->frames - def->start + repeats) / def->clip->rate;
    return node->delay.high + seconds / speed_from_semitones(lowest_pitch(node));
}

static void check_loop(struct loader *loader, const struct node_def *node, struct location location)
{
    const struct clip_def *def = &node->clip;
    if (def->clip && node->passes > 1 && def->start >= def->loop_end)
        mistake(loader->yaml, location, "\"%s\" cannot loop, as it starts after its loop's end",
                model_name(loader->model, NAMES_CLIP, def->clip->id));
}

const struct node_reader clip_reader = {
    .noun = "a clip",
    .fields = fields,
    .read = read_clip,
    .can_be_synchronous = true,
    .length = length,
    .check_loop = check_loop,
};
