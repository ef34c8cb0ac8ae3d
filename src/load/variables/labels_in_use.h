/* Says which labels are in use when a project has just been loaded. See struct labels_in_use. */
#pragma once

#include "load/context/loader.h"

/* Gives every variable that has labels its `in_use`. The variables must have been read. */
void labels_in_use_create(struct loader *loader);

/* Counts a label that the project itself gives an event. It is NO_ID after a mistake. */
void labels_in_use_add(const struct variable_def *def, uint32_t label);
