/* Finds where a route crosses a portal. */
#pragma once

#include "base/turned_box.h"

/* Returns the point of the box through which the path from `a` to `b` is shortest. */
struct vec3 crossing_between(const struct turned_box *box, struct vec3 a, struct vec3 b);
