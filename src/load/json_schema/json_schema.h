/* Describes the project file as a JSON Schema (draft 7), from the loader's field tables. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Returns false, with the cause logged, if memory runs out. The caller checks `file` for errors. */
bool json_schema_write(FILE *file);
