#include "load/audio/audio_files.h"

#include "load/files/paths.h"
#include "os/log.h"

static struct named_file *add_file(struct loader *loader, uint32_t id, const char *path)
{
    struct named_file *file = SCRATCH_NEW(loader->yaml, struct named_file, 1);
    file->id = id;
    file->probed.path = path_on_disk(loader->files, path);
    record_dependency(loader->files, file->probed.path);
    shared_array_set(&loader->files_by_id, &loader->yaml->scratch, id, file);
    *SCRATCH_PUSH(loader->yaml, &loader->clip_files, struct named_file *) = file;
    return file;
}

static bool is_reading_new_definition(const struct loader *loader)
{
    return loader->options->mode == LOAD_DEFINITION && loader->current &&
           loader->current->location.file->definition == loader->files->record->definition_count;
}

struct named_file *audio_files_name(struct loader *loader, const char *path)
{
    uint32_t id = loader_intern(loader, NAMES_CLIP, path);
    struct named_file *file = (struct named_file *)shared_array_get(&loader->files_by_id, id);
    if (!file)
        file = add_file(loader, id, path);
    file->is_newly_named |= is_reading_new_definition(loader);
    return file;
}

/* Returns the previous model's clip, unless its file has changed. A replay goes by the files as
 * they were last read, unless a /define names one that nothing was using. */
static const struct clip *find_previous(struct loader *loader, const struct named_file *file)
{
    const struct model *previous = loader->options->previous;
    const struct clip *clip = previous ? model_definition(previous, NAMES_CLIP, file->id) : NULL;
    if (!clip || strcmp(clip->path, file->probed.path) != 0)
        return NULL;
    bool holds = (loader->files->replayed && (!file->is_newly_named || clip_is_in_use(clip))) ||
                 stamp_holds(&((struct clip *)clip)->stamp, clip->path);
    return holds ? clip : NULL;
}

void audio_files_probe(struct loader *loader)
{
    const struct load_options *options = loader->options;
    struct named_file **files = loader->clip_files.items;
    struct clip_file **unknown =
        SCRATCH_NEW(loader->yaml, struct clip_file *, loader->clip_files.count);
    size_t count = 0;
    for (uint32_t i = 0; i < loader->clip_files.count; i++) {
        struct named_file *file = files[i];
        if (file->is_probed)
            continue;
        file->is_probed = true;
        file->previous = find_previous(loader, file);
        if (!file->previous) {
            unknown[count++] = &file->probed;
            continue;
        }
        file->probed.info = clip_info(file->previous);
        file->probed.stamp = file->previous->stamp;
    }
    struct audio_problems *problems = SCRATCH_NEW(loader->yaml, struct audio_problems, count);
    for (size_t i = 0; i < count; i++)
        unknown[i]->problems = &problems[i];
    clip_files_probe(
        unknown, count,
        (struct probe_options){options->reads_all_audio, options->progress, options->context});
    for (size_t i = 0; i < count; i++) {
        if (problems[i].ran_out_of_memory)
            longjmp(loader->yaml->out_of_memory, 1);
    }
}

const char *audio_file_fault(const struct named_file *file)
{
    const struct audio_problems *problems = file->probed.problems;
    return problems && problems->fault[0] ? problems->fault : NULL;
}

static const struct clip *make_clip(struct loader *loader, const struct named_file *file)
{
    const struct clip_file *probed = &file->probed;
    bool is_streamed = clip_should_stream(file->streaming, probed->info.frames, probed->info.rate);
    if (file->previous && file->previous->is_streamed == is_streamed)
        return clip_retain(file->previous);
    /* A partial load has not seen all that play the file, and cannot give them another clip. */
    if (loader->is_partial && model_definition(loader->model, NAMES_CLIP, file->id))
        mistake_again(loader->yaml);
    struct clip *clip = clip_create(file->id, model_name(loader->model, NAMES_CLIP, file->id),
                                    probed->path, &probed->info, is_streamed);
    if (!clip || (probed->info.has_cues && !clip_read_cues(clip))) {
        clip_release(clip);
        longjmp(loader->yaml->out_of_memory, 1);
    }
    clip->stamp = probed->stamp;
    clip->has_logged_damage = probed->problems && probed->problems->damage[0];
    return clip;
}

void audio_files_make_clips(struct loader *loader)
{
    struct model *model = loader->model;
    struct named_file **files = loader->clip_files.items;
    for (uint32_t i = 0; i < loader->clip_files.count; i++) {
        struct named_file *file = files[i];
        if (audio_file_fault(file) || file->is_left_out)
            continue;
        const struct clip **held = storage_add_clip(model->storage);
        file->clip = *held = make_clip(loader, file);
        shared_array_set(&model->clips, &model->storage->arena, file->id, file->clip);
    }
}

void audio_file_warn_skipped(struct loader *loader, struct named_file *file,
                             struct location location)
{
    if (file->has_warned)
        return;
    file->has_warned = true;
    const char *path = model_name(loader->model, NAMES_CLIP, file->id);
    const char *text =
        file->probed.is_missing
            ? scratch_format(loader->yaml, "there is no file \"%s\", so it is skipped", path)
            : scratch_format(loader->yaml, "cannot read \"%s\", so it is skipped: %s", path,
                             audio_file_fault(file));
    /* The warnings of a /define are not reported, as most of them are the project's own. */
    if (file->is_newly_named)
        log_warning("/define: %s", text);
    else
        warning(loader->yaml, location, "%s", text);
}

void audio_file_warn(struct loader *loader, struct named_file *file, struct location location,
                     const char *subject)
{
    const struct audio_problems *problems = file->probed.problems;
    bool has_warned = file->has_warned;
    file->has_warned = true;
    if (!problems || has_warned)
        return;
    if (problems->damage[0])
        warning(loader->yaml, location, "%s %s", subject, problems->damage);
    if (problems->bad_loop[0])
        warning(loader->yaml, location, "%s %s", subject, problems->bad_loop);
}
