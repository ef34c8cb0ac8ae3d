/* Loads a project for someone at a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "load/files/dependencies.h"
#include "load/plugins/plugins.h"
#include "model/model.h"

/* Prints its mistakes and warnings, and its progress if that is slow and can be seen.
 * NULL if it has mistakes. `plugins` and `sources` may be NULL. */
struct model *project_load(const char *path, const struct plugins *plugins,
                           struct dependencies *sources);

/* The default folder for its profiles. The text lasts until the next call. */
const char *project_profiles(const char *path);

/* The bundled demo, and the console's folder: beside the program in a build, else where they were
 * installed. */
const char *project_demo(void);
const char *project_console(void);
