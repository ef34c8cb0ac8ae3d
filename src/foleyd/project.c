#include "foleyd/project.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "load/load.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "os/log.h"

#define PROGRESS_DELAY_NS 200000000
#define REDRAW_NS 50000000

struct progress {
    uint64_t due;
    bool shown;
};

static void erase_progress(struct progress *progress)
{
    if (progress->shown)
        file_print(STANDARD_ERROR, "\r\033[K");
    progress->shown = false;
}

static void report(void *context, bool is_mistake, const char *line)
{
    erase_progress(context);
    log_diagnostic(is_mistake, line);
}

static void show_progress(void *context, size_t done, size_t total)
{
    struct progress *progress = context;
    if (uv_hrtime() < progress->due)
        return;
    progress->due = uv_hrtime() + REDRAW_NS;
    progress->shown = true;
    file_print(STANDARD_ERROR, "\rfoleyd: loading sounds: %zu of %zu (%zu%%)", done, total,
               total ? 100 * done / total : 100);
}

struct model *project_load(const char *path, const struct plugins *plugins,
                           struct dependencies *dependencies)
{
    struct progress progress = {.due = uv_hrtime() + PROGRESS_DELAY_NS};
    struct load_options options = {
        .dependencies = dependencies, .plugins = plugins, .context = &progress, .report = report};
    if (file_is_terminal(STANDARD_ERROR))
        options.progress = show_progress;
    struct model *model = load_project(path, &options);
    erase_progress(&progress);
    return model;
}

const char *project_profiles(const char *path)
{
    static char folder[PATH_MAX + 16];

    const char *slash = strrchr(path, '/');
    if (file_status(path).type == FILE_FOLDER)
        snprintf(folder, sizeof folder, "%s%sprofiles", path, slash && !slash[1] ? "" : "/");
    else
        snprintf(folder, sizeof folder, "%.*sprofiles", slash ? (int)(slash + 1 - path) : 0, path);
    return folder;
}

static const char *find_data(char path[PATH_MAX], const char *name)
{
    size_t size = PATH_MAX - strlen(name);
    if (uv_exepath(path, &size) == 0) {
        memcpy(strrchr(path, '/') + 1, name, strlen(name) + 1);
        if (file_is_readable(path))
            return path;
    }
    snprintf(path, PATH_MAX, FOLEYD_DATA "/%s", name);
    return path;
}

const char *project_demo(void)
{
    static char path[PATH_MAX];
    return find_data(path, "demo/foley.yaml");
}

const char *project_console(void)
{
    static char path[PATH_MAX];
    return find_data(path, "console/");
}
