#include "load/nodes/clips.h"

#include <math.h>

#include "load/audio/clip_groups.h"
#include "load/files/listing.h"
#include "load/nodes/node_reader.h"

struct clip_node {
    struct node_def *node;
    struct named_file *file;
    const struct value *name;                /* This is NULL if nothing names the file. */
    const struct value *start, *loop_points; /* Each is NULL if it is absent or mistaken. */
    struct range start_seconds;
    uint32_t loop_first, loop_end;
};

static bool read_loop_points(struct loader *loader, const struct value *pair, struct clip_node *use)
{
    const struct field *field = field_find(clip_reader.fields, "loop_points");
    if (!number_expect_pair(loader->yaml, pair, "[first, end]"))
        return false;
    bool has_first = number_read_whole(loader->yaml, pair->items[0], field, &use->loop_first);
    if (!number_read_whole(loader->yaml, pair->items[1], field, &use->loop_end) || !has_first)
        return false;
    if (use->loop_end <= use->loop_first)
        mistake(loader->yaml, pair->location,
                "the loop's end (%u) must be after its first frame (%u)", use->loop_end,
                use->loop_first);
    return use->loop_first < use->loop_end;
}

static void add_use(struct loader *loader, struct clip_node use,
                    const struct label_condition *condition)
{
    *SCRATCH_PUSH(loader->yaml, &loader->clip_uses, struct clip_node) = use;
    clip_groups_add_clip(loader, use.node, use.file, condition);
}

void clips_use(struct loader *loader, struct node_def *node, const char *path,
               struct written_clip written)
{
    struct clip_node use = {node, .name = written.name};
    const struct value *start = value_get(written.map, "start");
    const struct value *points = value_get(written.map, "loop_points");
    if (number_read_span(loader->yaml, start, field_find(clip_reader.fields, "start"),
                         &use.start_seconds.low, &use.start_seconds.high))
        use.start = start;
    if (read_loop_points(loader, points, &use))
        use.loop_points = points;
    if (path) {
        use.file = audio_files_name(loader, path);
        add_use(loader, use, written.condition);
    }
}

struct array clips_make_nodes(struct loader *loader, const struct array *files,
                              struct written_clip written, uint32_t passes)
{
    struct array nodes = {0};
    for (uint32_t i = 0; i < files->count; i++) {
        struct node_def *clip = node_def_create(loader, NODE_CLIP);
        clip->passes = passes;
        clips_use(loader, clip, ((const char **)files->items)[i], written);
        *SCRATCH_PUSH(loader->yaml, &nodes, struct node_def *) = clip;
    }
    return nodes;
}

void clips_use_whole(struct loader *loader, struct node_def *node, struct named_file *file)
{
    add_use(loader, (struct clip_node){node, .file = file}, NULL);
}

static void refuse_file(struct loader *loader, const struct clip_node *use, const char *path)
{
    struct location location = use->name->location;
    bool is_glob = use->file->probed.is_missing && strpbrk(use->name->text, "*?");
    if (loader->files->record->skips_missing && !is_glob) {
        audio_file_warn_skipped(loader, use->file, location);
        node_make_empty(use->node);
    } else if (!use->file->probed.is_missing) {
        mistake(loader->yaml, location, "cannot read \"%s\": %s", path,
                audio_file_fault(use->file));
    } else if (is_glob) {
        mistake(loader->yaml, location, "a glob needs \"random:\" or \"layers:\" before it");
    } else {
        mistake(loader->yaml, location, "there is no file \"%s\"", path);
        path_suggest(loader->files, path);
    }
}

/* One path may stand for many files, so a mistake must then say which. */
static const char *which_file(struct loader *loader, const struct clip_node *use)
{
    return strpbrk(use->name->text, "<*")
               ? scratch_format(loader->yaml, ", in \"%s\"", use->file->clip->name)
               : "";
}

static void fit_node(struct loader *loader, const struct clip_node *use)
{
    const struct clip *clip = use->file->clip;
    struct clip_def *def = &use->node->clip;
    *def = (struct clip_def){clip, .loop_first = clip->loop_first, .loop_end = clip->loop_end};
    if (use->loop_points) {
        def->loop_first = use->loop_first;
        def->loop_end = use->loop_end;
        if (def->loop_end > clip->frames)
            mistake(loader->yaml, use->loop_points->location,
                    "the loop ends at frame %u, but the file has %u%s", def->loop_end, clip->frames,
                    which_file(loader, use));
    }
    if (!use->start)
        return;
    double start = round(use->start_seconds.high * clip->rate);
    if (start >= clip->frames)
        mistake(loader->yaml, use->start->location,
                "start must be before the file's end, at %g s%s", (double)clip->frames / clip->rate,
                which_file(loader, use));
    else if (start >= def->loop_end && use->node->passes > 1)
        mistake(loader->yaml, use->start->location,
                "start must be before the loop's end, at %g s%s",
                (double)def->loop_end / clip->rate, which_file(loader, use));
    else
        *def = (struct clip_def){clip, (uint32_t)round(use->start_seconds.low * clip->rate),
                                 (uint32_t)start, def->loop_first, def->loop_end};
}

static void finish_node(struct loader *loader, const struct clip_node *use)
{
    const char *path = model_name(loader->model, NAMES_CLIP, use->file->id);
    if (!use->file->clip) {
        refuse_file(loader, use, path);
        return;
    }
    fit_node(loader, use);
    if (use->name && !use->file->has_warned)
        audio_file_warn(loader, use->file, use->name->location,
                        scratch_format(loader->yaml, "\"%s\"", path));
}

void clips_finish(struct loader *loader)
{
    audio_files_probe(loader);
    clip_groups_choose_streaming(loader);
    audio_files_make_clips(loader);
    const struct clip_node *uses = loader->clip_uses.items;
    for (uint32_t i = 0; i < loader->clip_uses.count; i++)
        finish_node(loader, &uses[i]);
    clip_groups_build(loader);
}
