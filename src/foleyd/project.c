#include "foleyd/project.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "foleyd/progress.h"
#include "load/load.h"
#include "os/files.h"
#include "os/log.h"

static void report(void *progress, bool is_mistake, const char *line)
{
    progress_erase(progress);
    log_diagnostic(is_mistake, line);
}

const struct model *project_load(const char *path, struct load_options options)
{
    struct progress progress =
        progress_begin(options.reads_all_audio ? "checking sounds" : "opening sounds");
    options.context = &progress;
    options.report = report;
    options.progress = progress_show;
    const struct model *model = load_project(path, &options);
    progress_erase(&progress);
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

static bool find_beside_program(char path[PATH_MAX], const char *name)
{
    size_t size = PATH_MAX - strlen(name);
    if (uv_exepath(path, &size) != 0)
        return false;
    memcpy(strrchr(path, '/') + 1, name, strlen(name) + 1);
    return file_is_readable(path);
}

static const char *find_data(char path[PATH_MAX], const char *name)
{
    if (!find_beside_program(path, name))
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

const char *project_head(void)
{
    static char path[PATH_MAX];
    return find_beside_program(path, "default.sofa") ? path : NULL;
}
