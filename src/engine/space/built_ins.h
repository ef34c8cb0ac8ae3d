/* The built-in parameters, which measure a source from the nearest listener. */
#pragma once

#include "engine/scene/source.h"

/* Returns 0 if the source has no position. */
float built_in_measure(const struct listeners *listeners, const struct source *source,
                       enum variable_type type);

/* An angle that seeks from 179 to -179 degrees should pass through 180. The first function shifts
 * the slew by a whole turn where that is the shorter way, and the second shifts a value back. */
void built_in_take_short_way(struct slew *slew, const struct variable_def *def, float target);
float built_in_wrap(const struct variable_def *def, double value);
