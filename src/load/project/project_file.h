/* Reads project files and clients' definitions, with the files that they include, and declares
 * their symbols. */
#pragma once

#include "load/project/definitions.h"

#define PROJECT_FILE "foley.yaml"

/* Reads the clients' definitions into the record. Returns false if the load cannot go on. */
bool project_definitions_read(struct definitions *definitions);

/* Puts the record's definitions in force, which must come before the project's own statements. */
void project_definitions_enforce(struct definitions *definitions);

/* Declares all that a project file has, except what the definitions override. */
void project_file_load(struct definitions *definitions, const struct input_file *file);

/* Declares all that a bank's files have. The main project's symbols must have been declared. */
void project_bank_load(struct definitions *definitions, uint32_t bank,
                       const struct value *includes);
