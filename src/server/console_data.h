/* What the console needs and OSC does not give. src/console/link/types.js describes it. */
#pragma once

#include <jansson.h>

#include "control/control.h"

/* "project" or "log", for the caller to release. NULL for any other name, or without memory. */
json_t *console_data(struct control *control, const char *name);
