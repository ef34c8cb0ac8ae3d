/* The parameters that measure the scene. */
#pragma once

#include "engine/mover.h"
#include "model/variable.h"

struct play;

/* From the nearest listener. 0 if the play has no position. */
float built_in_measure(const struct play *play, enum variable_type type);

/* Direction and orientation go round. One that seeks from 179 to -179 passes through 180: the
 * first call shifts the mover by a turn where that is shorter, and the second shifts back. */
void built_in_turn_short_way(struct mover *mover, const struct variable_def *def, float target);
float built_in_wrap(const struct variable_def *def, double value);
