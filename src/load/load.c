#include "load/load.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "load/clips.h"
#include "load/paths.h"
#include "load/project.h"
#include "load/sections.h"
#include "load/summary.h"

/* Makes the first `length` bytes of `path` the project's folder. */
static bool enter_folder(struct loader *loader, const char *path, size_t length)
{
    loader->shown_folder = path_join(loader, arena_text(&loader->scratch, path, length), "");
    char real[PATH_MAX];
    if (!realpath(length ? loader->shown_folder : ".", real))
        return false;
    loader->real_folder = path_join(loader, real, "");
    return true;
}

/* Even a broken link counts, and so does a file that has gone since the last load: the folder was
 * not meant to be read as loose sounds. */
static bool has_project_file(struct loader *loader)
{
    const struct model *previous = loader->options->previous;
    sources_note(loader, PROJECT_FILE);
    struct stat status;
    return lstat(path_on_disk(loader, PROJECT_FILE), &status) == 0 ||
           (previous && previous->origin->project_file[0]);
}

/* As it was given, since it may lead through a link that is pointed elsewhere later. */
static void note_own_path(struct loader *loader, const char *path)
{
    char here[PATH_MAX] = "";
    if (path[0] == '/' || getcwd(here, sizeof here))
        sources_note(loader, path_join(loader, here, path));
}

/* Returns the name of the project file, which is empty for a folder of loose sounds. NULL, with
 * errno set, if there is nothing at the path. */
static const char *locate(struct loader *loader, const char *path)
{
    const struct origin *earlier = origin_in_place_of_disk(loader);
    if (earlier) {
        loader->shown_folder = earlier->shown_folder;
        loader->real_folder = earlier->real_folder;
        return earlier->project_file;
    }
    note_own_path(loader, path);
    struct stat status;
    bool exists = stat(path, &status) == 0, is_folder = exists && S_ISDIR(status.st_mode);
    const char *slash = strrchr(path, '/');
    const char *name = is_folder ? path + strlen(path) : slash ? slash + 1 : path;
    if (!exists || !enter_folder(loader, path, (size_t)(name - path)))
        return NULL;
    return is_folder && has_project_file(loader) ? PROJECT_FILE : name;
}

static const char *model_text(struct loader *loader, const char *text)
{
    return arena_text(&loader->model->arena, text, strlen(text));
}

static void read_project(struct loader *loader, const struct source *source)
{
    bool is_loose = !source->path[0];
    catalog_add(loader, SORT_BUS, "master", (struct place){.source = source});
    catalog_add(loader, SORT_ZONE, "outside", (struct place){.source = source});
    if (is_loose)
        project_folder_load(loader, source);
    else if (project_folder_takes(source->path))
        mistake(loader, (struct place){.source = source},
                "this is a sound, not a project; name the folder that holds it");
    else
        project_file_load(loader, source);
    definitions_finish(loader);

    struct place start = {source, !is_loose, !is_loose};
    sections_read(loader, definitions_map(loader, TOPIC_SETTING, start),
                  definitions_map(loader, TOPIC_ACOUSTICS, start));
    if (loader->value_count <= MAX_PROJECT_VALUES) { /* else it is refused, and quickly */
        clips_decode(loader);
        clips_fit_nodes(loader);
    }
    summarise_events(loader);
}

static bool build(struct loader *loader, const char *path)
{
    loader->model->origin = loader->origin = MODEL_NEW(loader, struct origin, 1);
    sources_inherit(loader);
    const char *name = locate(loader, path);
    if (!name) {
        diagnostics_report_failure(loader, path, strerror(errno));
        return false;
    }
    loader->origin->shown_folder = model_text(loader, loader->shown_folder);
    loader->origin->real_folder = model_text(loader, loader->real_folder);
    loader->origin->project_file = model_text(loader, name);

    struct source *source = source_create(loader, name);
    if (!name[0])
        source->shown = path;
    if (project_definitions_load(loader))
        read_project(loader, source);
    diagnostics_report(loader);
    return loader->diagnostics.mistake_count == 0;
}

static bool build_within_memory(struct loader *loader, const char *path)
{
    if (setjmp(loader->out_of_memory)) {
        if (loader->borrowed)
            loader->give_back(loader->borrowed);
        diagnostics_report_failure(loader, path, "out of memory");
        return false;
    }
    loader->scratch.on_exhaustion = loader->model->arena.on_exhaustion = &loader->out_of_memory;
    loader->model->path = arena_text(&loader->model->arena, path, strlen(path));
    loader->model->plugins = loader->options->plugins;
    return build(loader, path);
}

/* False if memory runs out. A definition that is refused leaves no trace. */
static bool give_sources(const struct loader *loader, bool loaded)
{
    const struct origin *earlier = origin_in_place_of_disk(loader);
    const struct origin *origin = earlier && !loaded ? earlier : loader->origin;
    struct sources *sources = loader->options->sources;
    return !origin || !sources || sources_add_all(sources, &origin->sources);
}

struct model *load_project(const char *path, const struct load_options *options)
{
    struct loader loader = {.options = options, .model = model_create(options->previous)};
    /* Numbers, letter case and globs must mean the same on every machine. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    bool loaded = false;
    if (loader.model && plain) {
        locale_t callers = uselocale(plain);
        loaded = build_within_memory(&loader, path);
        uselocale(callers);
        loader.model->arena.on_exhaustion = NULL;
    } else {
        diagnostics_report_failure(&loader, path, "out of memory");
    }
    if (plain)
        freelocale(plain);
    arena_free(&loader.scratch);
    if (!give_sources(&loader, loaded) && loaded) {
        diagnostics_report_failure(&loader, path, "out of memory");
        loaded = false;
    }
    if (loaded)
        return loader.model;
    if (options->fault)
        *options->fault = loader.fault;
    model_release(loader.model);
    return NULL;
}
