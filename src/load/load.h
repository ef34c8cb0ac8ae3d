/* Turns a project on disk into a model. It blocks, so it runs before the loop or on a worker. */
#pragma once

#include "load/context/options.h"

/* `path` is a project file or a folder. Returns NULL if the project has mistakes, all of which
 * have then been reported. */
const struct model *load_project(const char *path, const struct load_options *options);
