/* Reads project files and clients' definitions, with the files that they include, and declares
 * their symbols. */
#pragma once

#include "load/project/definitions.h"

#define PROJECT_FILE "foley.yaml"

/* Puts the clients' definitions in force, which must come before the project's own statements.
 * Returns false if the load cannot go on. */
bool project_definitions_load(struct definitions *definitions);

/* Declares all that a project file has, except what the definitions override. */
void project_file_load(struct definitions *definitions, const struct input_file *file);
