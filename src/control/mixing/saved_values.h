/* Remembers which mixer values have been saved, for a capture. That is rendered with the project as
 * it was at the start, in which a reset goes back to other numbers than it did when it was heard.
 */
#pragma once

#include "control/replies/reply.h"
#include "load/saving/save.h"

/* All zeroes is an empty set. */
struct saved_values {
    struct mixer_value *values; /* These are sorted by mixer_value_compare(). */
    uint32_t count;
};

/* Adds what a save has written. If memory runs out, the set stays as it was. */
void saved_values_add(struct saved_values *saved, const struct save *save);
void saved_values_free(struct saved_values *saved);

/* If the command has reset any of the values, this captures a set to its saved number for each. */
void saved_values_capture_reset(const struct saved_values *saved, const struct reply *reply,
                                int64_t frame);
