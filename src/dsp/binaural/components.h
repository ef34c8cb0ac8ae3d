/* Finds the few vectors whose sums come closest to many others: their principal components. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

/* Returns `wanted` orthonormal vectors, of which the first is always the first axis. Each of the
 * `count` rows matters alike, however long it is. All vectors have `size` members, which is a
 * multiple of SUBBLOCK and at least `wanted`. The arena must have `on_exhaustion` set. */
float *components_find(struct arena *arena, const float *rows, uint32_t count, uint32_t size,
                       uint32_t wanted);

float dot_product(const float *a, const float *b, uint32_t size);
