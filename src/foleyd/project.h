/* Loads a project for someone at a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "load/context/options.h"

/* Prints the project's mistakes and warnings, and its progress if that is slow and can be seen.
 * Returns NULL if it has mistakes. */
const struct model *project_load(const char *path, struct load_options options);

/* Returns the default folder for a project's profiles. The text lasts until the next call. */
const char *project_profiles(const char *path);

/* These find the bundled demo and the console's folder: beside the program in a build, or else
 * where they were installed. */
const char *project_demo(void);
const char *project_console(void);

/* Returns the head that a bundle has beside the program, or NULL. */
const char *project_head(void);
