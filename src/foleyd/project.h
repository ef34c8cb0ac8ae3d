/* Loads a project for someone at a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "model/model.h"

/* Prints its mistakes and warnings, and its progress if that is slow and can be seen.
 * NULL if it has mistakes. */
struct model *project_load(const char *path);

/* The bundled demo's folder: beside the program in a build, else where it was installed. */
const char *project_demo(void);
