#include "output/alsa.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

enum { MOST_PLUGINS = 32, PATH_BYTES = 256 };

struct plugins {
    int count;
    char paths[MOST_PLUGINS][PATH_BYTES];
};

/* It only takes notes, since the loader is locked meanwhile. */
static int note_plugin(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct plugins *plugins = context;
    if (strstr(library->dlpi_name, "/libasound_module_"))
        snprintf(plugins->paths[plugins->count++], PATH_BYTES, "%s", library->dlpi_name);
    return plugins->count == MOST_PLUGINS;
}

void alsa_keep_plugins_loaded(void)
{
    struct plugins plugins = {0};
    dl_iterate_phdr(note_plugin, &plugins);
    for (int i = 0; i < plugins.count; i++) {
        void *plugin = dlopen(plugins.paths[i], RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        if (plugin)
            dlclose(plugin);
    }
}
