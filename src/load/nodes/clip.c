/* A clip node plays one audio file. clips.c reads its keys, as they are checked against the
 * file. */
#include "load/nodes/clip_path.h"
#include "load/nodes/node_reader.h"

static const struct field fields[] = {
    {"clip", .form = &text_form, .help = "Plays this audio file."},
    {"start", DURATION, DEFAULT(0), .form = &range_form,
     .help = "Where in the file to begin, or a range to draw from."},
    {"loop_points", .unit = UNIT_FRAMES, .max = INT32_MAX, .form = TUPLE_OF(2, &number_form),
     .help = "What a loop repeats, [first, end], in the file's frames."},
    {0},
};

static void read_clip(struct loader *loader, const struct node_draft *draft)
{
    if (clip_path_has_star(loader, draft->content))
        clip_path_read_starred(loader, draft);
    else
        clip_path_read(loader, draft);
}

static double length(const struct node_def *node)
{
    const struct clip_def *def = &node->clip;
    if (!def->clip)
        return INFINITY;
    double repeats = (double)(node->passes - 1) * (def->loop_end - def->loop_first);
    return (def->clip->frames - def->start + repeats) / def->clip->rate;
}

static void check_loop(struct loader *loader, const struct node_def *node, struct location location)
{
    const struct clip_def *def = &node->clip;
    if (def->clip && node->passes > 1 && def->latest_start >= def->loop_end)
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
