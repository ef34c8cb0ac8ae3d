/* Loads a project for someone at a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "load/files/dependencies.h"
#include "load/plugins/plugins.h"
#include "model/model.h"

/* Prints the project's mistakes and warnings, and its progress if that is slow and can be seen.
 * Returns NULL if it has mistakes. The last two arguments may be NULL. */
struct model *project_load(const char *path, const struct plugins *plugins,
                           struct dependencies *dependencies);

/* Returns the default folder for a project's profiles. The text lasts until the next call. */
const char *project_profiles(const char *path);

/* These find the bundled demo and the console's folder: beside the program in a build, or else
 * where they were installed. */
const char *project_demo(void);
const char *project_console(void);
