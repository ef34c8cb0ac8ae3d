#include "foleyd/files/overwrite.h"

#include <string.h>

#include "load/files/record.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "os/log.h"
#include "output/recording/wav_header.h"

static bool is_among(const char *path, const char *const *paths, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (paths[i] && file_is_same(path, paths[i]))
            return true;
    }
    return false;
}

/* A message may load or save any profile, so every name that one could have counts. */
static bool is_profile(const char *path, const char *profiles)
{
    char real[PATH_MAX];
    if (!file_resolve(path, real) || !file_name_matches("*.[0-9]*.ini", strrchr(real, '/') + 1))
        return false;
    strrchr(real, '/')[1] = '\0';
    return file_is_same(real, profiles);
}

/* A folder of sounds reads every WAV in it, even the one that the last run left there. */
static bool belongs_to_project(const char *path, const struct file_kind *kind,
                               const struct load_record *record)
{
    if (!record->project_file[0] && kind->is_wav && file_is_own_wav(path))
        return false;
    return is_among(path, record->dependencies.paths.texts, record->dependencies.paths.count);
}

/* Returns NULL if the run has no other use for the file. */
static const char *other_use(const char *path, const struct file_kind *kind,
                             const struct options *options, const struct model *model)
{
    if (belongs_to_project(path, kind, model->record))
        return "the project reads it";
    if (is_among(path, &options->script, 1))
        return "it is the script";
    if (is_among(path, &options->config, 1))
        return "it is the configuration";
    if (is_among(path, options->plugins, options->plugin_count))
        return "it is a plug-in";
    if (is_profile(path, options->profiles))
        return "it is one of the project's profiles";
    if (options->record && options->capture && file_is_same(options->record, options->capture))
        return "--record and --capture name the same file";
    if (file_is_open_as(path, STANDARD_ERROR))
        return "standard error goes there";
    if (kind->also_writes_stdout && file_is_open_as(path, STANDARD_OUTPUT))
        return "standard output goes there";
    return NULL;
}

static const char *find_fault(const char *path, const struct file_kind *kind,
                              const struct options *options, const struct model *model)
{
    struct file_status status = file_status(path);
    if (status.type == FILE_FOLDER)
        return "it is a folder";
    if (status.type != FILE_MISSING && status.type != FILE_REGULAR)
        return kind->is_wav && status.type == FILE_PIPE ? "a WAV cannot go to a pipe" : NULL;
    const char *use = other_use(path, kind, options, model);
    if (use || status.size == 0 || kind->may_displace(path))
        return use;
    return kind->refusal;
}

bool overwrite_is_safe(const char *path, const struct file_kind *kind,
                       const struct options *options, const struct model *model)
{
    const char *fault = find_fault(path, kind, options, model);
    if (fault)
        log_error("will not write %s: %s", path, fault);
    return !fault;
}
