#include "load/plugins/plugins.h"

#include "base/text.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "load/plugins/plugin_check.h"
#include "model/generators/generators.h"
#include "model/modulation.h"
#include "os/files.h"
#include "os/log.h"
#include "os/shared_library.h"

/* All plug-ins together may add this many generators, and as many kinds. */
enum { MAX_TYPES = 256 };

static const struct {
    const struct foleyd_generator *type;
    const char *const *setting_help;
} built_in[] = {
    {&lfo_generator, lfo_setting_help},
    {&follower_generator, follower_setting_help},
    {&envelope_generator, envelope_setting_help},
};

struct plugins {
    const struct foleyd_generator *generators[MAX_TYPES];
    const struct foleyd_kind *kinds[MAX_TYPES];
    uint32_t generator_count, kind_count, library_count;
    void *libraries[];
};

const struct foleyd_generator *plugins_generator(const struct plugins *plugins, uint32_t index)
{
    if (index < COUNT_OF(built_in))
        return built_in[index].type;
    index -= COUNT_OF(built_in);
    return plugins && index < plugins->generator_count ? plugins->generators[index] : NULL;
}

const char *const *plugins_built_in_help(uint32_t index)
{
    return built_in[index].setting_help;
}

const struct foleyd_kind *plugins_kind(const struct plugins *plugins, uint32_t index)
{
    return plugins && index < plugins->kind_count ? plugins->kinds[index] : NULL;
}

/* Project files may write these names in any letter case. */
static bool clashes(const char *path, const char *noun, const char *name, const char *other)
{
    bool same = ascii_casecmp(name, other) == 0;
    if (same)
        log_error("%s: there is a %s named \"%s\" already", path, noun, other);
    return same;
}

static bool add_generator(struct plugins *plugins, const char *path,
                          const struct foleyd_generator *generator)
{
    if (!plugin_check_generator(path, generator))
        return false;
    for (uint32_t i = 0; plugins_generator(plugins, i); i++) {
        if (clashes(path, "generator", generator->name, plugins_generator(plugins, i)->name))
            return false;
    }
    plugins->generators[plugins->generator_count++] = generator;
    return true;
}

static bool add_kind(struct plugins *plugins, const char *path, const struct foleyd_kind *kind)
{
    if (!plugin_check_kind(path, kind))
        return false;
    for (uint32_t i = 0; i < MODULATED_COUNT + plugins->kind_count; i++) {
        const char *other = i < MODULATED_COUNT ? built_in_kinds[i].name
                                                : plugins->kinds[i - MODULATED_COUNT]->name;
        if (clashes(path, "kind", kind->name, other))
            return false;
    }
    plugins->kinds[plugins->kind_count++] = kind;
    return true;
}

/* The version is checked first, since it says how the rest is laid out. */
static bool can_add(const struct plugins *plugins, const char *path,
                    const struct foleyd_plugin *plugin)
{
    if (!plugin)
        log_error("%s is not a plug-in: it does not export `foleyd_plugin`", path);
    else if (plugin->version == 0)
        log_error("%s states no version; set it to FOLEYD_PLUGIN_VERSION", path);
    else if (plugin->version > FOLEYD_PLUGIN_VERSION)
        log_error("%s was built for version %u of the plug-in interface, but this foleyd has "
                  "version %d; rebuild it against this foleyd's header",
                  path, plugin->version, FOLEYD_PLUGIN_VERSION);
    else if ((plugin->generator_count && !plugin->generators) ||
             (plugin->kind_count && !plugin->kinds))
        log_error("%s counts generators or kinds that it does not have", path);
    else if (plugin->generator_count == 0 && plugin->kind_count == 0)
        log_error("%s adds nothing: its generator_count and kind_count are both 0", path);
    else if (plugin->generator_count > MAX_TYPES - plugins->generator_count ||
             plugin->kind_count > MAX_TYPES - plugins->kind_count)
        log_error("%s: plug-ins may add at most %d generators, and as many kinds", path, MAX_TYPES);
    else
        return true;
    return false;
}

/* The library is opened by its real path, or the system would search its own folders for a bare
 * name. */
static void *open_library(const char *path)
{
    char real[PATH_MAX];
    bool exists = file_real_path(path, real);
    void *library = exists ? shared_library_open(real) : NULL;
    if (!library)
        log_error("cannot load the plug-in %s: %s", path,
                  exists ? shared_library_error() : strerror(errno));
    return library;
}

static bool add_file(struct plugins *plugins, const char *path)
{
    void *library = open_library(path);
    if (!library)
        return false;
    plugins->libraries[plugins->library_count++] = library;
    const struct foleyd_plugin *plugin = shared_library_find(library, "foleyd_plugin");
    bool valid = can_add(plugins, path, plugin);
    for (uint32_t i = 0; valid && i < plugin->generator_count; i++)
        valid = add_generator(plugins, path, &plugin->generators[i]);
    for (uint32_t i = 0; valid && i < plugin->kind_count; i++)
        valid = add_kind(plugins, path, &plugin->kinds[i]);
    return valid;
}

struct plugins *plugins_open(const char *const *paths, uint32_t count)
{
    struct plugins *plugins = calloc(1, sizeof *plugins + count * sizeof(void *));
    if (!plugins) {
        log_error("out of memory");
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!add_file(plugins, paths[i])) {
            plugins_close(plugins);
            return NULL;
        }
    }
    return plugins;
}

void plugins_close(struct plugins *plugins)
{
    for (uint32_t i = 0; plugins && i < plugins->library_count; i++)
        shared_library_close(plugins->libraries[i]);
    free(plugins);
}
