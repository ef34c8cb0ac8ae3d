/* Remembers which mixer values have been saved or reverted, for a capture. That is rendered with
 * the project as it was at the start, in which a reset or a /define may leave other numbers than it
 * did when it was heard. The capture gets a plain set for each of those. */
#pragma once

#include "control/project/reloads.h"
#include "control/replies/reply.h"
#include "load/saving/save.h"

struct saved_value {
    struct mixer_value value;
    bool is_saved;  /* Otherwise it has only been reverted, and the render has the same project
                       number. */
    bool needs_set; /* It has gone to the project's number, and no set has been captured yet. */
    bool has_moved; /* It was a change again just before the edit that is being installed. */
    struct mixer_change move;
};

struct saved_values {
    struct dispatcher *dispatcher;
    struct address listing_row; /* The engine's list of changes comes back to this. */
    struct saved_value *values; /* These are sorted by mixer_value_compare(). */
    uint32_t count;
};

void saved_values_init(struct saved_values *saved, struct reloads *reloads);

/* If memory runs out in either of these, the set stays as it was. The second sorts the changes. */
void saved_values_add(struct saved_values *saved, const struct save *save);
void saved_values_add_reverted(struct saved_values *saved, struct mixer_change *changes,
                               uint32_t count);
void saved_values_free(struct saved_values *saved);

/* Captures a set for each of the values that the command has put at the project's number, or
 * would put there in the render alone. The set of a dormant fader waits for the command that gives
 * the fader its address back. */
void saved_values_capture(struct saved_values *saved, const struct reply *reply, int64_t frame);
