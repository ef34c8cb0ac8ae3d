/* Describes a project's structure and authored values, for the console to draw. */
#pragma once

#include <jansson.h>

#include "model/model.h"

/* The caller releases the result, which is NULL if memory runs out. */
json_t *console_project(const struct model *model);
