#include "load/clips.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "load/cache.h"
#include "load/form.h"
#include "load/paths.h"
#include "load/reuse.h"
#include "model/stream.h"

enum { MAX_HELPERS = 63, HELPER_STACK_BYTES = 1 << 20 };

struct clip_use {
    struct node_def *node;
    struct clip_file *file;
    const struct value *name;                /* or NULL */
    const struct value *start, *loop_points; /* NULL unless they are given and good so far */
    double start_seconds;
    uint32_t loop_first, loop_end;
};

/* Shared by the threads that decode. */
struct batch {
    struct clip_file **files;
    size_t count;
    struct cache cache;
    atomic_size_t taken, done;
};

struct clip_file *clips_want(struct loader *loader, const char *path)
{
    /* The room comes before the name, as the model must be fit to be freed at any point. */
    struct model *model = loader->model;
    ARRAY_REACH(&loader->clips, &model->arena, const void *, model->names[NAMES_CLIP].count);
    model->definitions[NAMES_CLIP] = loader->clips.items;
    uint32_t id = loader_intern(loader, NAMES_CLIP, path);
    struct clip_file **file =
        ARRAY_REACH(&loader->clip_files, &loader->scratch, struct clip_file *, id);
    if (!*file) {
        *file = SCRATCH_NEW(loader, struct clip_file, 1);
        (*file)->path = path_on_disk(loader, path);
        (*file)->id = id;
        sources_note(loader, (*file)->path);
        ARRAY_REACH(&loader->origin->stamps, &model->arena, struct clip_stamp, id);
    }
    return *file;
}

static bool read_loop_points(struct loader *loader, const struct value *pair, struct clip_use *use)
{
    const struct field *field = field_find(node_kind_fields[NODE_CLIP], "loop_points");
    if (!number_expect_pair(loader, pair, "[first, end]"))
        return false;
    bool has_first = number_read_whole(loader, pair->items[0], field, &use->loop_first);
    if (!number_read_whole(loader, pair->items[1], field, &use->loop_end) || !has_first)
        return false;
    if (use->loop_end <= use->loop_first)
        mistake(loader, pair->place, "the loop's end (%u) must be after its first frame (%u)",
                use->loop_end, use->loop_first);
    return use->loop_first < use->loop_end;
}

static enum streaming read_streaming(struct loader *loader, const struct value *value)
{
    bool is_streamed = false;
    if (!value || value_is_word(value, "auto"))
        return STREAM_IF_LONG;
    if (value_is_truth(value, &is_streamed))
        return is_streamed ? STREAM_ALWAYS : STREAM_NEVER;
    value_refuse(loader, value, "true, false or auto");
    return STREAM_IF_LONG;
}

static void add_entry_point(struct loader *loader, struct clip_file *file, double seconds,
                            uint32_t frame)
{
    if (seconds == 0 && frame == 0)
        return;
    struct entry_point *point = SCRATCH_NEW(loader, struct entry_point, 1);
    *point = (struct entry_point){file->entry_points, seconds, frame};
    file->entry_points = point;
}

void clips_use(struct loader *loader, struct node_def *node, const char *path,
               const struct value *name, const struct value *map)
{
    struct clip_use use = {node, .name = name};
    const struct value *start = value_get(map, "start"), *points = value_get(map, "loop_points");
    if (number_read(loader, start, field_find(node_kind_fields[NODE_CLIP], "start"),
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
        *SCRATCH_PUSH(loader, &loader->clip_uses, struct clip_use) = use;
    }
}

void clips_use_whole(struct loader *loader, struct node_def *node, struct clip_file *file)
{
    *SCRATCH_PUSH(loader, &loader->clip_uses, struct clip_use) =
        (struct clip_use){node, .file = file};
}

static void unload(struct clip *clip)
{
    free(clip->samples);
    stream_free(clip->stream);
    clip->samples = NULL;
    clip->stream = NULL;
}

/* Only decoding tells a file's length for sure, so either guess may have to be given up. */
static void load_file(const struct cache *cache, struct clip_file *file)
{
    struct clip *clip = file->clip;
    if (!clip_file_examine(file))
        return;
    file->stamp = (struct clip_stamp){.file = stamp_take(file->path)};
    bool only_if_long = file->streaming == STREAM_IF_LONG;
    if (file->streaming != STREAM_NEVER && (file->has_changed || !cache_find(cache, file))) {
        if (only_if_long && (clip_file_decode(file, LONG_CLIP_SECONDS) || file->fault[0]))
            return;
        cache_add(cache, file);
    }
    if (only_if_long && !clip_is_long(clip))
        unload(clip);
    if (!clip->stream && !file->fault[0])
        clip_file_decode(file, INFINITY);
    file->stamp.cache_failed = file->cache_error != 0;
}

/* False if none was left. */
static bool decode_next(struct batch *batch)
{
    size_t index = atomic_fetch_add(&batch->taken, 1);
    if (index >= batch->count)
        return false;
    load_file(&batch->cache, batch->files[index]);
    if (batch->files[index]->ran_out_of_memory)
        atomic_store(&batch->taken, batch->count);
    atomic_fetch_add(&batch->done, 1);
    return true;
}

static void *help(void *batch)
{
    while (decode_next(batch))
        continue;
    return NULL;
}

/* Returns how many started. With none, the load only takes longer. */
static long start_helpers(struct batch *batch, pthread_t *helpers)
{
    long wanted = MIN(sysconf(_SC_NPROCESSORS_ONLN), (long)batch->count) - 1, count = 0;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, HELPER_STACK_BYTES);
    while (count < MIN(wanted, MAX_HELPERS) &&
           !pthread_create(&helpers[count], &attributes, help, batch))
        count++;
    pthread_attr_destroy(&attributes);
    return count;
}

/* Takes nothing from the arenas, so nothing jumps away while the helpers run. */
static void decode_all(struct batch *batch, const struct load_options *options)
{
    pthread_t helpers[MAX_HELPERS];
    long helper_count = start_helpers(batch, helpers);
    do {
        size_t done = atomic_load(&batch->done);
        if (options->progress && done < batch->count)
            options->progress(options->context, done, batch->count);
    } while (decode_next(batch));
    for (long i = 0; i < helper_count; i++)
        pthread_join(helpers[i], NULL);
    if (options->progress && batch->count > 0)
        options->progress(options->context, atomic_load(&batch->done), batch->count);
}

/* One warning serves for all: they have one cause. */
static void warn_of_cache(struct loader *loader, const struct batch *batch)
{
    const struct clip_file *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->files[i]->cache_error && batch->files[i]->clip->samples && count++ == 0)
            first = batch->files[i];
    }
    if (!first)
        return;
    const char *path = model_name(loader->model, NAMES_CLIP, first->id);
    const char *others = count > 1 ? loader_text(loader, " with %zu more", count - 1) : "";
    const char *cause = batch->cache.folder[0]
                            ? loader_text(loader, "the cache in %s cannot be written: %s",
                                          batch->cache.folder, strerror(first->cache_error))
                            : "neither XDG_CACHE_HOME nor HOME names a place for the cache";
    warning(loader, (struct place){.source = source_create(loader, path)},
            "kept in memory%s, not streamed, as %s", others, cause);
}

/* The model takes over the caller's share of the clip, which may be NULL. */
static void set_clip(struct loader *loader, struct clip_file *file, const struct clip *clip)
{
    const void **kept = &loader->model->definitions[NAMES_CLIP][file->id];
    clip_release(*kept);
    *kept = clip;
    file->clip = (struct clip *)clip;
    ((struct clip_stamp *)loader->origin->stamps.items)[file->id] = file->stamp;
}

static void add_to_model(struct loader *loader, struct clip_file *file)
{
    if (!file->clip->samples && !file->clip->stream)
        return;
    const struct clip *kept = clip_keep(file->clip);
    file->ran_out_of_memory |= !kept;
    if (kept)
        set_clip(loader, file, kept);
    else
        unload(file->clip);
}

/* False if it needs no decoding. Otherwise the file has an empty clip to decode into. */
static bool prepare(struct loader *loader, struct clip_file *file)
{
    if (file->fault[0])
        return false;
    const struct clip *old = reuse_previous(loader, file);
    if (old)
        set_clip(loader, file, clip_retain(old));
    if (old || (file->clip && reuse_suits(file->clip, file->stamp, file)))
        return false;
    set_clip(loader, file, NULL);
    file->clip = SCRATCH_NEW(loader, struct clip, 1);
    file->clip->id = file->id;
    return true;
}

void clips_decode(struct loader *loader)
{
    struct clip_file **by_id = loader->clip_files.items;
    struct batch batch = {.files =
                              SCRATCH_NEW(loader, struct clip_file *, loader->clip_files.count)};
    for (uint32_t id = 0; id < loader->clip_files.count; id++) {
        if (by_id[id] && prepare(loader, by_id[id]))
            batch.files[batch.count++] = by_id[id];
    }
    if (batch.count == 0)
        return;
    cache_locate(&batch.cache);
    decode_all(&batch, loader->options);

    bool ran_out_of_memory = false, needs_cache = false;
    for (size_t i = 0; i < batch.count; i++) {
        add_to_model(loader, batch.files[i]);
        const struct clip *clip = batch.files[i]->clip;
        ran_out_of_memory |= batch.files[i]->ran_out_of_memory;
        needs_cache |= clip->stream || batch.files[i]->cache_error;
    }
    if (ran_out_of_memory)
        longjmp(loader->out_of_memory, 1);
    if (needs_cache)
        cache_trim(&batch.cache, loader->model, &loader->scratch);
    warn_of_cache(loader, &batch);
}

void clips_discard(struct loader *loader, struct clip_file *file)
{
    set_clip(loader, file, NULL);
    ((struct clip_file **)loader->clip_files.items)[file->id] = NULL;
}

static void refuse_file(struct loader *loader, const struct clip_use *use, const char *path)
{
    struct place place = use->name->place;
    if (!use->file->is_missing) {
        mistake(loader, place, "cannot read \"%s\": %s", path, use->file->fault);
    } else if (strpbrk(use->name->text, "*?")) {
        mistake(loader, place, "a glob needs \"random:\" or \"layers:\" before it");
    } else {
        mistake(loader, place, "there is no file \"%s\"", path);
        path_suggest(loader, path);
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
            mistake(loader, use->loop_points->place,
                    "the loop ends at frame %u, but the file has %u", def->loop_end, clip->frames);
    }
    if (!use->start)
        return;
    double start = round(use->start_seconds * clip->rate);
    if (start >= clip->frames)
        mistake(loader, use->start->place, "start must be before the file's end, at %g s",
                (double)clip->frames / clip->rate);
    else if (start >= def->loop_end && use->node->passes > 1)
        mistake(loader, use->start->place, "start must be before the loop's end, at %g s",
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
            warning(loader, uses[i].name->place, "\"%s\" %s", path, file->flaw);
        file->flaw = NULL; /* once is enough */
    }
}
