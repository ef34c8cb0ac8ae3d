/* A project's structure and authored values, as the console draws them. */
#pragma once

#include <jansson.h>

#include "model/model.h"

/* For the caller to release. NULL without memory. */
json_t *console_project(const struct model *model);
