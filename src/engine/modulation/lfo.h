#pragma once

#include <stdint.h>

#include "model/modulation.h"

/* Its value n after running for so long. `seed` fixes the `random` shape. */
float lfo_at(const struct lfo_def *lfo, double seconds, uint64_t seed);
