#include "load/space/impulse.h"

#include "assets/clip_file.h"
#include "assets/decoders/audio_file.h"
#include "assets/decoders/problems.h"
#include "dsp/convolution/impulse.h"
#include "load/files/confine.h"
#include "load/files/listing.h"
#include "load/files/paths.h"
#include "os/descriptor.h"

enum { STAND_IN_RATE = 48000 };

/* Returns NULL after a fault. The length is checked before anything is decoded. */
static struct impulse *create_for(int descriptor, const char *path, struct audio_info *info,
                                  struct audio_problems *problems)
{
    if (!audio_file_probe(descriptor, path, info, problems))
        return NULL;
    if (info->frames > (uint64_t)IMPULSE_MAX_SECONDS * info->rate) {
        problems_fail(problems, "it lasts %.7g s, and the most is %d s",
                      (double)info->frames / info->rate, IMPULSE_MAX_SECONDS);
        return NULL;
    }
    struct impulse *impulse = impulse_create(info->rate, info->channels, info->frames);
    problems->ran_out_of_memory |= !impulse;
    return impulse;
}

/* Returns NULL after a fault. */
static const struct impulse *decode(int descriptor, const char *path,
                                    struct audio_problems *problems)
{
    struct audio_info info;
    struct impulse *impulse = create_for(descriptor, path, &info, problems);
    struct audio_file *file = impulse ? audio_file_open(descriptor, path, &info, problems) : NULL;
    if (file) {
        audio_file_read(file, info.frames, impulse->samples, info.frames, problems);
        audio_file_close(file);
        if (problems->has_non_finite_samples)
            problems_fail(problems, "it has samples that are infinite or not numbers");
        else if (impulse_energy(impulse) == 0)
            problems_fail(problems, "it is silent");
    }
    if (file && !problems->fault[0])
        return impulse;
    impulse_release(impulse);
    return NULL;
}

/* `path` is the normalised path, which the messages give. */
static void read_file(struct loader *loader, struct impulse_file *file, struct location location,
                      const char *path)
{
    struct audio_problems problems = {0};
    bool is_missing = false;
    file->stamp = stamp_take(file->path);
    int descriptor = clip_file_open(file->path, &problems, &is_missing);
    if (descriptor >= 0) {
        file->impulse = decode(descriptor, file->path, &problems);
        file_close(descriptor);
    }
    if (problems.ran_out_of_memory)
        longjmp(loader->yaml->out_of_memory, 1);
    if (!file->impulse && loader->files->record->skips_missing) {
        warning(loader->yaml, location,
                "cannot use \"%s\" as an impulse response, so it is skipped: %s", path,
                is_missing ? "there is no such file" : problems.fault);
    } else if (is_missing) {
        mistake(loader->yaml, location, "there is no file \"%s\"", path);
        path_suggest(loader->files, path);
    } else if (!file->impulse) {
        mistake(loader->yaml, location, "cannot use \"%s\" as an impulse response: %s", path,
                problems.fault);
    } else if (problems.damage[0]) {
        warning(loader->yaml, location, "\"%s\" %s", path, problems.damage);
    }
}

/* A replay goes by the files as they were last read. */
static bool take_previous(const struct loader *loader, struct impulse_file *file)
{
    const struct model *previous = loader->options->previous;
    const struct impulse_file *before =
        previous ? storage_find_impulse(previous->storage, file->path) : NULL;
    if (!before)
        return false;
    file->stamp = before->stamp;
    if (!loader->files->replayed && !stamp_holds(&file->stamp, file->path))
        return false;
    file->impulse = impulse_retain(before->impulse);
    return true;
}

const struct impulse *impulse_read(struct loader *loader, const struct value *name)
{
    const char *path = name ? confine_read_path(loader->files, name) : NULL;
    if (!path)
        return NULL;
    const char *on_disk = path_on_disk(loader->files, path);
    const struct impulse_file *known = storage_find_impulse(loader->model->storage, on_disk);
    if (known)
        return known->impulse;
    record_dependency(loader->files, on_disk);
    struct impulse_file *file = storage_add_impulse(
        loader->model->storage, loader_keep_text(loader, on_disk), impulse_release);
    if (!take_previous(loader, file))
        read_file(loader, file, name->location, path);
    return file->impulse;
}

const struct impulse *impulse_stand_in(struct loader *loader)
{
    const struct impulse_file *known = storage_find_impulse(loader->model->storage, "");
    if (known)
        return known->impulse;
    struct impulse_file *file = storage_add_impulse(loader->model->storage, "", impulse_release);
    struct impulse *impulse = impulse_create(STAND_IN_RATE, 1, 1);
    if (!impulse)
        longjmp(loader->yaml->out_of_memory, 1);
    impulse->samples[0] = 1;
    file->impulse = impulse;
    return impulse;
}
