/* Reads the audio files that hold impulse responses. */
#pragma once

#include "load/context/loader.h"

enum { IMPULSE_MAX_SECONDS = 20 };

/* Returns the impulse in the file that the value names, which lasts as long as the model. Returns
 * NULL after a mistake, if the file is lost and skipped, or if the value is NULL. A file that has
 * not changed since the previous model gives the same pointer. */
const struct impulse *impulse_read(struct loader *loader, const struct value *name);

/* Returns a single click, for an effect that needs an impulse but has lost its file. */
const struct impulse *impulse_stand_in(struct loader *loader);
