/* Keeps what a client's definition names inside the project's folder. */
#pragma once

#include "load/value.h"

/* Whether `name` may lead to the normalised path. If not, it is a mistake, which is the same
 * whatever there is outside. */
bool confine_allows(struct loader *loader, const struct value *name, const char *path);
