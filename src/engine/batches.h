/* Takes batches of commands from the control side, and runs each on its frame. */
#pragma once

#include "engine/commands.h"

struct batches {
    struct command_context context;
    struct heap due; /* The keys are frames. */
};

/* Takes what has come over the link. */
void batches_take(struct batches *batches);

/* Returns the frame of the next batch that this block has time for, or INT64_MAX. */
int64_t batches_next_frame(const struct batches *batches);

/* Runs the batches that are due by the current frame. */
void batches_run(struct batches *batches);
