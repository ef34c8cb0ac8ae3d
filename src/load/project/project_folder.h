/* Makes a project of a folder that has no project file: an event for each audio file below it, and
 * one for each family of numbered files. */
#pragma once

#include "load/project/definitions.h"

/* `file` stands for the folder in messages. Events that the definitions override are left out. */
void project_folder_load(struct definitions *definitions, const struct input_file *file);
