#include "load/load.h"

#include <errno.h>

#include "load/files/paths.h"
#include "load/project/compile.h"
#include "load/project/partial_load.h"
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
    const struct model *result;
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
        dependencies_copy(&files->record->dependencies, files->dependency_arena,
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

/* Growing leaves much behind in an arena, so the model gets a copy of the finished set. */
static void keep_dependencies(struct project_files *files)
{
    struct dependencies kept = {0};
    dependencies_copy(&kept, files->record_arena, &files->record->dependencies);
    files->record->dependencies = kept;
}

static void build_whole(struct load *load, const char *path)
{
    struct loader *loader = &load->loader;
    struct load_record *record = load->files.record;
    load->files.dependency_arena = &load->yaml.scratch;
    loader->model->path = loader_keep_text(loader, path);
    loader->model->plugins = loader->options->plugins;
    const struct model *previous = loader->options->previous;
    record->skips_missing =
        loader->options->skips_missing || (previous && previous->record->skips_missing);
    const char *name = locate(&load->files, path, previous);
    if (!name) {
        diagnostics_report_failure(&load->yaml.diagnostics, path, strerror(errno));
        return;
    }
    record->display_folder = loader_keep_text(loader, load->yaml.display_folder);
    record->real_folder = loader_keep_text(loader, load->files.real_folder);
    record->project_file = loader_keep_text(loader, name);

    struct input_file *file = input_file_create(&load->yaml, name);
    if (!name[0])
        file->display_path = path;
    load->result = project_compile(&load->definitions, file);
    if (load->result)
        keep_dependencies(&load->files);
    diagnostics_report(&load->yaml.diagnostics);
}

static void build_part(struct load *load)
{
    const struct load_record *previous = load->files.replayed;
    *load->files.record = *previous;
    load->files.dependency_arena = load->files.record_arena;
    load->yaml.display_folder = previous->display_folder;
    load->files.real_folder = previous->real_folder;
    load->result = project_compile_part(&load->definitions);
}

static void build(struct load *load, const char *path)
{
    if (setjmp(load->yaml.out_of_memory)) {
        context_report_out_of_memory(&load->yaml, path);
        model_release(load->result);
        load->result = NULL;
        return;
    }
    struct model *model = load->loader.model;
    struct arena *arena = &model->storage->arena;
    load->yaml.scratch.on_exhaustion = arena->on_exhaustion = &load->yaml.out_of_memory;
    load->yaml.results = load->files.record_arena = arena;
    model->record = load->files.record = ARENA_NEW(arena, struct load_record, 1);
    if (load->loader.is_partial)
        build_part(load);
    else
        build_whole(load, path);
}

/* Returns false if memory runs out. A refused definition adds no dependencies. */
static bool export_dependencies(const struct load *load, struct dependencies *to)
{
    const struct project_files *files = &load->files;
    if (!to || !files->record || (files->replayed && !load->result))
        return true;
    to->is_addition = load->loader.is_partial;
    if (to->is_addition)
        return dependencies_add_new(to, &files->record->dependencies,
                                    &files->replayed->dependencies);
    return dependencies_add_all(to, &files->record->dependencies);
}

static enum load_fault gravest_fault(const struct load *load)
{
    if (load->files.has_forbidden_path)
        return FAULT_FORBIDDEN;
    bool has_too_many_values = load->loader.options->mode == LOAD_DEFINITION &&
                               load->yaml.value_count > MAX_PROJECT_VALUES;
    return has_too_many_values || load->definitions.are_too_large ? FAULT_LIMIT : FAULT_MISTAKE;
}

static const struct model *try_load(const char *path, const struct load_options *options,
                                    bool is_partial)
{
    struct model *model =
        is_partial ? model_extend(options->previous) : model_create(options->previous);
    bool replays = options->previous && options->mode != LOAD_FROM_DISK;
    struct load load = {
        .yaml.diagnostics = {is_partial ? NULL : options->report,
                             .print_context = options->context},
        .files = {&load.yaml, .replayed = replays ? options->previous->record : NULL},
        .loader = {options, model, &load.yaml, &load.files, .is_partial = is_partial},
        .definitions.loader = &load.loader,
    };
    /* Numbers, letter case and globs must mean the same on every machine. */
    struct saved_locale locale;
    if (model && locale_use_plain(&locale)) {
        build(&load, path);
        locale_restore(&locale);
        model->storage->arena.on_exhaustion = NULL;
    } else {
        diagnostics_report_failure(&load.yaml.diagnostics, path, "out of memory");
    }
    if (!export_dependencies(&load, options->dependencies) && load.result) {
        diagnostics_report_failure(&load.yaml.diagnostics, path, "out of memory");
        model_release(load.result);
        load.result = NULL;
    }
    arena_free(&load.yaml.scratch);
    if (!load.result && !is_partial && options->fault)
        *options->fault = gravest_fault(&load);
    model_release(model);
    return load.result;
}

const struct model *load_project(const char *path, const struct load_options *options)
{
    const struct model *model =
        partial_load_is_possible(options) ? try_load(path, options, true) : NULL;
    return model ? model : try_load(path, options, false);
}
