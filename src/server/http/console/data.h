/* Makes the JSON that the console needs and OSC does not give. src/console/link/types.js describes
 * it. */
#pragma once

#include <jansson.h>

#include "control/control.h"

/* Returns the document "project" or "log", for the caller to release. Returns NULL for any other
 * name, or if memory runs out. */
json_t *console_data(struct control *control, const char *name);
