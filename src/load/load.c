#include "load/load.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "load/paths.h"
#include "load/project.h"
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

/* Even a broken link counts: the folder was not meant to be read as loose sounds. */
static bool has_project_file(struct loader *loader)
{
    struct stat status;
    return lstat(path_on_disk(loader, PROJECT_FILE), &status) == 0;
}

static bool build(struct loader *loader, const char *path)
{
    struct stat status;
    bool exists = stat(path, &status) == 0, is_folder = exists && S_ISDIR(status.st_mode);
    const char *slash = strrchr(path, '/');
    const char *name = is_folder ? path + strlen(path) : slash ? slash + 1 : path;
    if (!exists || !enter_folder(loader, path, (size_t)(name - path))) {
        diagnostics_report_failure(loader, path, strerror(errno));
        return false;
    }

    bool is_loose = is_folder && !has_project_file(loader);
    struct source *source = source_create(loader, is_folder && !is_loose ? PROJECT_FILE : name);
    catalog_add(loader, SORT_BUS, "master", (struct place){.source = source});
    catalog_add(loader, SORT_ZONE, "outside", (struct place){.source = source});
    if (is_loose) {
        source->shown = path;
        project_folder_load(loader, source);
    } else {
        project_file_load(loader, source);
    }
    summarise_events(loader);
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
    return build(loader, path);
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
    if (loaded)
        return loader.model;
    model_free(loader.model);
    return NULL;
}
