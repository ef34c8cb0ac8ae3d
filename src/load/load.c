#include "load/load.h"

#include <errno.h>

#include "load/files/paths.h"
#include "load/project/compile.h"
#include "load/project/project_file.h"
#include "os/files.h"
#include "os/folder.h"
#include "os/locale.h"

/* The state of every layer, for one load. */
struct load {
    struct yaml_context yaml;
    struct project_files files;
    struct loader loader;
    struct definitions definitions;
};

/* Makes the first `length` bytes of `path` the project's folder. */
static bool enter_folder(struct project_files *files, const char *path, size_t length)
{
    struct yaml_context *yaml = files->yaml;
    yaml->display_folder = path_join(yaml, arena_text(&yaml->scratch, path, length), "");
    char real[PATH_MAX];
    if (!file_real_path(length ? yaml->display_folder : ".", real))
        return false;
    files->real_folder = path_join(yaml, real, "");
    return true;
}

/* Even a broken link counts, and so does a file that has gone since the last load: the folder was
 * not meant to be read as loose sounds. */
static bool has_project_file(struct project_files *files, const struct model *previous)
{
    record_dependency(files, PROJECT_FILE);
    return file_link_status(path_on_disk(files, PROJECT_FILE)).type != FILE_MISSING ||
           (previous && previous->record->project_file[0]);
}

/* Records the path as it was given, since a link in it may be pointed elsewhere later. */
static void record_own_path(struct project_files *files, const char *path)
{
    char here[PATH_MAX] = "";
    if (path[0] == '/' || folder_current(here))
        record_dependency(files, path_join(files->yaml, here, path));
}

/* Returns the name of the project file, which is empty for a folder of loose sounds. Returns NULL,
 * with errno set, if there is nothing at the path. */
static const char *locate(struct project_files *files, const char *path,
                          const struct model *previous)
{
    const struct load_record *replayed = files->replayed;
    if (replayed) {
        dependencies_copy(&files->record->dependencies, files->record_arena,
                          &replayed->dependencies);
        files->yaml->display_folder = replayed->display_folder;
        files->real_folder = replayed->real_folder;
        return replayed->project_file;
    }
    record_own_path(files, path);
    enum file_type type = file_status(path).type;
    const char *slash = strrchr(path, '/');
    const char *name = type == FILE_FOLDER ? path + strlen(path) : slash ? slash + 1 : path;
    if (type == FILE_MISSING || !enter_folder(files, path, (size_t)(name - path)))
        return NULL;
    return type == FILE_FOLDER && has_project_file(files, previous) ? PROJECT_FILE : name;
}

static bool build(struct load *load, const char *path)
{
    struct loader *loader = &load->loader;
    struct load_record *record = MODEL_NEW(loader, struct load_record, 1);
    loader->model->record = load->files.record = record;
    loader->model->path = loader_keep_text(loader, path);
    loader->model->plugins = loader->options->plugins;
    const char *name = locate(&load->files, path, loader->options->previous);
    if (!name) {
        diagnostics_report_failure(&load->yaml.diagnostics, path, strerror(errno));
        return false;
    }
    record->display_folder = loader_keep_text(loader, load->yaml.display_folder);
    record->real_folder = loader_keep_text(loader, load->files.real_folder);
    record->project_file = loader_keep_text(loader, name);

    struct input_file *file = input_file_create(&load->yaml, name);
    if (!name[0])
        file->display_path = path;
    project_compile(&load->definitions, file);
    diagnostics_report(&load->yaml.diagnostics);
    return mistake_count(&load->yaml) == 0;
}

static bool build_within_memory(struct load *load, const char *path)
{
    if (setjmp(load->yaml.out_of_memory)) {
        context_report_out_of_memory(&load->yaml, path);
        return false;
    }
    struct arena *arena = &load->loader.model->arena;
    load->yaml.scratch.on_exhaustion = arena->on_exhaustion = &load->yaml.out_of_memory;
    load->yaml.results = load->files.record_arena = arena;
    return build(load, path);
}

/* Returns false if memory runs out. A refused definition adds no dependencies. */
static bool export_dependencies(const struct project_files *files, struct dependencies *to,
                                bool loaded)
{
    const struct load_record *record = files->replayed && !loaded ? files->replayed : files->record;
    return !record || !to || dependencies_add_all(to, &record->dependencies);
}

static enum load_fault gravest_fault(const struct load *load)
{
    if (load->files.has_forbidden_path)
        return FAULT_FORBIDDEN;
    bool has_too_many_values = load->loader.options->mode == LOAD_DEFINITION &&
                               load->yaml.value_count > MAX_PROJECT_VALUES;
    return has_too_many_values || load->definitions.are_too_large ? FAULT_LIMIT : FAULT_MISTAKE;
}

struct model *load_project(const char *path, const struct load_options *options)
{
    struct model *model = model_create(options->previous);
    bool replays = options->previous && options->mode != LOAD_FROM_DISK;
    struct load load = {
        .yaml.diagnostics = {options->report, .print_context = options->context},
        .files = {&load.yaml, .replayed = replays ? options->previous->record : NULL},
        .loader = {options, model, &load.yaml, .files = &load.files},
        .definitions.loader = &load.loader,
    };
    /* Numbers, letter case and globs must mean the same on every machine. */
    struct saved_locale locale;
    bool loaded = false;
    if (model && locale_use_plain(&locale)) {
        loaded = build_within_memory(&load, path);
        locale_restore(&locale);
        model->arena.on_exhaustion = NULL;
    } else {
        diagnostics_report_failure(&load.yaml.diagnostics, path, "out of memory");
    }
    arena_free(&load.yaml.scratch);
    if (!export_dependencies(&load.files, options->dependencies, loaded) && loaded) {
        diagnostics_report_failure(&load.yaml.diagnostics, path, "out of memory");
        loaded = false;
    }
    if (loaded)
        return model;
    if (options->fault)
        *options->fault = gravest_fault(&load);
    model_release(model);
    return NULL;
}
