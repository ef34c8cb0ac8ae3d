/* Tells from a result which clips played, and which of their frames were heard. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/run_result.h"

/* Returns one letter for each /on/clip: the last of the clip's name. */
const char *clips_played(const struct run_result *result);
size_t occurrences(const char *text, char letter);

/* Makes a script that subscribes to /on/clip, and then sends the same two lines every 10 ms. */
const char *repeating_script(int times, const char *first, const char *second);

/* Returns the gain of a dc clip that is panned hard to that side. */
double side_at(const struct run_result *result, uint32_t channel, size_t frame);

/* Returns which frame of a ramp of that length is heard on this frame, or -1 for silence. */
long ramp_frame(const struct run_result *result, size_t frame, size_t length);
