/* Runs the readers of all sections in order. Each function returns a new reference to the finished
 * model, which need not be the loader's own, or NULL if there are mistakes. */
#pragma once

#include "load/project/definitions.h"

/* `file` is the project file, or has an empty path for a folder of loose sounds. */
const struct model *project_compile(struct definitions *definitions, const struct input_file *file);

/* Compiles only what a /define touches. It also returns NULL if that is not enough. */
const struct model *project_compile_part(struct definitions *definitions);
