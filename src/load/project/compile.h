/* The order of a project's compilation: declare every symbol, read the sections, decode the clips,
 * and summarise the events. */
#pragma once

#include "load/project/definitions.h"

/* `file` is the project file, or has an empty path for a folder of loose sounds. */
void project_compile(struct definitions *definitions, const struct input_file *file);
