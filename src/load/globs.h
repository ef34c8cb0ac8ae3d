#pragma once

#include "load/array.h"
#include "load/value.h"

/* The paths (const char *) of the file or the glob that a value names, in natural order. None
 * after a mistake. The array is shared, so the caller must not change it. */
struct array glob_expand(struct loader *loader, const struct value *value);
