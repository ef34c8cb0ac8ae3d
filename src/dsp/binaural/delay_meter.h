/* Measures the interaural delay of a pair of responses. That is the lag at which they agree best in
 * phase from 200 Hz to 1.5 kHz, where hearing takes its direction from timing. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

/* No delay that the meter finds is longer. */
#define LONGEST_DELAY_SECONDS 0.00124f

/* Makes a meter for responses of that length. The arena must have `on_exhaustion` set. */
struct delay_meter *delay_meter_create(struct arena *arena, float rate, uint32_t length);

/* Returns the seconds by which the right ear lags, if its response starts `offset` seconds after
 * the left's. */
float delay_meter_run(const struct delay_meter *meter, const float *left, const float *right,
                      float offset);
