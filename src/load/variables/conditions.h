/* Reads conditions on parameters and selectors. */
#pragma once

#include "load/context/loader.h"

/* `map` is the value of a `when` or a `while`, and may be NULL. */
struct conditions conditions_read(struct loader *loader, const struct value *map);
