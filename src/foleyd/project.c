#include "foleyd/project.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "load/load.h"
#include "os/log.h"

#define PATIENCE_NS 200000000 /* before progress is first shown */
#define REDRAW_NS 50000000

struct progress {
    uint64_t due;
    bool shown;
};

static void wipe(struct progress *progress)
{
    if (progress->shown)
        dprintf(STDERR_FILENO, "\r\033[K");
    progress->shown = false;
}

static void report(void *context, bool is_mistake, const char *line)
{
    wipe(context);
    log_diagnostic(is_mistake, line);
}

static void show_progress(void *context, size_t done, size_t total)
{
    struct progress *progress = context;
    if (uv_hrtime() < progress->due)
        return;
    progress->due = uv_hrtime() + REDRAW_NS;
    progress->shown = true;
    dprintf(STDERR_FILENO, "\rfoleyd: loading sounds: %zu of %zu (%zu%%)", done, total,
            total ? 100 * done / total : 100);
}

struct model *project_load(const char *path, const struct plugins *plugins,
                           struct dependencies *sources)
{
    struct progress progress = {.due = uv_hrtime() + PATIENCE_NS};
    struct load_options options = {
        .dependencies = sources, .plugins = plugins, .context = &progress, .report = report};
    if (isatty(STDERR_FILENO))
        options.progress = show_progress;
    struct model *model = load_project(path, &options);
    wipe(&progress);
    return model;
}

const char *project_profiles(const char *path)
{
    static char folder[PATH_MAX + 16];
    struct stat status;
    const char *slash = strrchr(path, '/');
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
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
        if (access(path, R_OK) == 0)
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
