#include "load/nodes/clips.h"

#include <math.h>

#include "assets/clip_file_load.h"
#include "load/files/listing.h"
#include "load/files/paths.h"
#include "load/nodes/node_reader.h"

struct clip_use {
    struct node_def *node;
    struct clip_file *file;
    const struct value *name;                /* This is NULL if nothing names the file. */
    const struct value *start, *loop_points; /* Each is NULL if it is absent or mistaken. */
    double start_seconds;
    uint32_t loop_first, loop_end;
};

struct clip_file *clips_want(struct loader *loader, const char *path)
{
    /* The array grows before the name is added, as the model may be freed at any allocation. */
    struct model *model = loader->model;
    ARRAY_REACH(&loader->clips, &model->arena, const void *, model->names[NAMES_CLIP].count);
    model->definitions[NAMES_CLIP] = loader->clips.items;
    uint32_t id = loader_intern(loader, NAMES_CLIP, path);
    struct clip_file **file =
        ARRAY_REACH(&loader->clip_files, &loader->yaml->scratch, struct clip_file *, id);
    if (!*file) {
        *file = SCRATCH_NEW(loader->yaml, struct clip_file, 1);
        (*file)->path = path_on_disk(loader->files, path);
        (*file)->id = id;
        (*file)->name = model_name(model, NAMES_CLIP, id);
        record_dependency(loader->files, (*file)->path);
        ARRAY_REACH(&loader->files->record->stamps, &model->arena, struct clip_stamp, id);
    }
    return *file;
}

static bool read_loop_points(struct loader *loader, const struct value *pair, struct clip_use *use)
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

static enum streaming read_streaming(struct loader *loader, const struct value *value)
{
    bool is_streamed = false;
    if (!value || value_is_word(value, "auto"))
        return STREAM_IF_LONG;
    if (value_is_truth(value, &is_streamed))
        return is_streamed ? STREAM_ALWAYS : STREAM_NEVER;
    value_refuse(loader->yaml, value, "true, false or auto");
    return STREAM_IF_LONG;
}

static void add_entry_point(struct loader *loader, struct clip_file *file, double seconds,
                            uint32_t frame)
{
    if (seconds == 0 && frame == 0)
        return;
    struct entry_point *point = SCRATCH_NEW(loader->yaml, struct entry_point, 1);
    *point = (struct entry_point){file->entry_points, seconds, frame};
    file->entry_points = point;
}

void clips_use(struct loader *loader, struct node_def *node, const char *path,
               const struct value *name, const struct value *map)
{
    struct clip_use use = {node, .name = name};
    const struct value *start = value_get(map, "start"), *points = value_get(map, "loop_points");
    if (number_read(loader->yaml, start, field_find(clip_reader.fields, "start"),
                    &use.start_seconds))
        use.start = start;
    if (read_loop_points(loader, points, &use))
        use.loop_points = points;
    enum streaming streaming = read_streaming(loader, value_get(map, "stream"));
    if (path) {
        use.file = clips_want(loader, path);
        use.file->streaming = MAX(use.file->streaming, streaming);
        add_entry_point(loader, use.file, use.start ? use.start_seconds : 0, 0);
        add_entry_point(loader, use.file, 0, use.loop_points ? use.loop_first : 0);
        *SCRATCH_PUSH(loader->yaml, &loader->clip_uses, struct clip_use) = use;
    }
}

void clips_use_whole(struct loader *loader, struct node_def *node, struct clip_file *file)
{
    *SCRATCH_PUSH(loader->yaml, &loader->clip_uses, struct clip_use) =
        (struct clip_use){node, .file = file};
}

/* Gives one warning for all the files that could not be cached, as they have one cause. */
static void warn_of_cache(struct loader *loader, const struct cache *cache,
                          struct clip_file *const *files, size_t file_count)
{
    const struct clip_file *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < file_count; i++) {
        if (files[i]->cache_error && files[i]->clip && count++ == 0)
            first = files[i];
    }
    if (!first)
        return;
    const char *others = count > 1 ? scratch_format(loader->yaml, " with %zu more", count - 1) : "";
    const char *cause = cache->folder[0]
                            ? scratch_format(loader->yaml, "the cache in %s cannot be written: %s",
                                             cache->folder, strerror(first->cache_error))
                            : "neither XDG_CACHE_HOME nor HOME names a place for the cache";
    warning(loader->yaml, (struct location){.file = input_file_create(loader->yaml, first->name)},
            "kept in memory%s, not streamed, as %s", others, cause);
}

static void trim_cache(struct loader *loader, const struct cache *cache)
{
    uint32_t id_count = loader->model->names[NAMES_CLIP].count;
    const struct clip **clips = SCRATCH_NEW(loader->yaml, const struct clip *, id_count);
    size_t count = 0;
    for (uint32_t id = 0; id < id_count; id++) {
        const struct clip *clip = model_definition(loader->model, NAMES_CLIP, id);
        if (clip)
            clips[count++] = clip;
    }
    cache_trim(cache, clips, count);
}

/* The model takes over the caller's reference to the clip, which may be NULL. */
static void set_clip(struct loader *loader, struct clip_file *file, const struct clip *clip)
{
    const void **kept = &loader->model->definitions[NAMES_CLIP][file->id];
    clip_release(*kept);
    *kept = clip;
    file->clip = (struct clip *)clip;
    ((struct clip_stamp *)loader->files->record->stamps.items)[file->id] = file->stamp;
}

/* Returns the previous model's clip if the file is unchanged and the clip is held as it should be.
 * The file then has that clip's stamp. */
static const struct clip *find_previous_clip(struct loader *loader, struct clip_file *file)
{
    const struct model *previous = loader->options->previous;
    const struct clip *clip = previous ? model_definition(previous, NAMES_CLIP, file->id) : NULL;
    if (!clip || !previous->record)
        return NULL;
    struct clip_stamp stamp = ((struct clip_stamp *)previous->record->stamps.items)[file->id];
    if (!loader->files->replayed && !stamp_holds(&stamp.file, file->path)) {
        file->has_changed = stamp.file.content != 0;
        return NULL;
    }
    if (!clip_file_can_reuse(file, clip, stamp))
        return NULL;
    file->stamp = stamp;
    return clip;
}

/* Gives the file a clip that is already loaded. If none will do, the file is left without one. */
static bool reuse_clip(struct loader *loader, struct clip_file *file)
{
    const struct clip *previous = find_previous_clip(loader, file);
    if (previous)
        set_clip(loader, file, clip_retain(previous));
    else if (!file->clip || !clip_file_can_reuse(file, file->clip, file->stamp))
        set_clip(loader, file, NULL);
    return file->clip != NULL;
}

void clips_decode(struct loader *loader)
{
    struct clip_file **by_id = loader->clip_files.items;
    struct clip_file **files =
        SCRATCH_NEW(loader->yaml, struct clip_file *, loader->clip_files.count);
    size_t count = 0;
    for (uint32_t id = 0; id < loader->clip_files.count; id++) {
        if (by_id[id] && !by_id[id]->fault[0] && !reuse_clip(loader, by_id[id]))
            files[count++] = by_id[id];
    }
    if (count == 0)
        return;
    struct cache cache;
    cache_locate(&cache);
    clip_files_load(files, count, &cache, loader->options->progress, loader->options->context);

    /* Nothing may jump away until the model owns every clip. */
    bool ran_out_of_memory = false, used_cache = false;
    for (size_t i = 0; i < count; i++) {
        const struct clip *clip = files[i]->clip;
        set_clip(loader, files[i], clip);
        ran_out_of_memory |= files[i]->ran_out_of_memory;
        used_cache |= (clip && clip_is_streamed(clip)) || files[i]->cache_error;
    }
    if (ran_out_of_memory)
        longjmp(loader->yaml->out_of_memory, 1);
    if (used_cache)
        trim_cache(loader, &cache);
    warn_of_cache(loader, &cache, files, count);
}

void clips_discard(struct loader *loader, struct clip_file *file)
{
    set_clip(loader, file, NULL);
    ((struct clip_file **)loader->clip_files.items)[file->id] = NULL;
}

static void refuse_file(struct loader *loader, const struct clip_use *use, const char *path)
{
    struct location location = use->name->location;
    if (!use->file->is_missing) {
        mistake(loader->yaml, location, "cannot read \"%s\": %s", path, use->file->fault);
    } else if (strpbrk(use->name->text, "*?")) {
        mistake(loader->yaml, location, "a glob needs \"random:\" or \"layers:\" before it");
    } else {
        mistake(loader->yaml, location, "there is no file \"%s\"", path);
        path_suggest(loader->files, path);
    }
}

static void fit_node(struct loader *loader, const struct clip_use *use)
{
    const struct clip *clip = use->file->clip;
    struct clip_def *def = &use->node->clip;
    *def = (struct clip_def){clip, 0, clip->loop_first, clip->loop_end};
    if (use->loop_points) {
        def->loop_first = use->loop_first;
        def->loop_end = use->loop_end;
        if (def->loop_end > clip->frames)
            mistake(loader->yaml, use->loop_points->location,
                    "the loop ends at frame %u, but the file has %u", def->loop_end, clip->frames);
    }
    if (!use->start)
        return;
    double start = round(use->start_seconds * clip->rate);
    if (start >= clip->frames)
        mistake(loader->yaml, use->start->location, "start must be before the file's end, at %g s",
                (double)clip->frames / clip->rate);
    else if (start >= def->loop_end && use->node->passes > 1)
        mistake(loader->yaml, use->start->location, "start must be before the loop's end, at %g s",
                (double)def->loop_end / clip->rate);
    else
        def->start = (uint32_t)start;
}

void clips_fit_nodes(struct loader *loader)
{
    const struct clip_use *uses = loader->clip_uses.items;
    for (uint32_t i = 0; i < loader->clip_uses.count; i++) {
        struct clip_file *file = uses[i].file;
        const char *path = model_name(loader->model, NAMES_CLIP, file->id);
        if (!file->fault[0])
            fit_node(loader, &uses[i]);
        if (!uses[i].name)
            continue;
        if (file->fault[0])
            refuse_file(loader, &uses[i], path);
        if (file->flaw)
            warning(loader->yaml, uses[i].name->location, "\"%s\" %s", path, file->flaw);
        file->flaw = NULL; /* Each file gets one warning. */
    }
}
