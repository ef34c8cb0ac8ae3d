#pragma once

#include "base/box.h"

/* The point of the box by which the way from `a` to `b` is shortest. */
struct vec3 crossing_between(const struct box *box, struct vec3 a, struct vec3 b);
