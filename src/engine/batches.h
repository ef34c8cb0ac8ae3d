/* Takes batches of commands from the control side, and runs each on its frame. Live, it holds back
 * what would make a block run long, and all that is behind that. A capture records the frame on
 * which each message did act, so a render need hold back nothing. */
#pragma once

#include "engine/commands.h"

/* An allowance may be spent all at once, and then comes back at a steady rate. */
struct allowance {
    double left, most, for_each_block;
    double spent_on_packet; /* The packet that is being run has taken this much so far. */
};

struct batches {
    struct command_context context;
    struct heap due; /* The keys are frames. */
    struct allowance cost, voice_starts;
};

/* The context must have been set. */
void batches_init(struct batches *batches, struct arena *arena, bool is_live);

/* At the start of a block, this takes what has come over the link. */
void batches_take(struct batches *batches);

/* Returns the frame of the next batch that this block has time for, or INT64_MAX. */
int64_t batches_next_frame(const struct batches *batches);

/* Runs the batches that are due by the current frame. */
void batches_run(struct batches *batches);
