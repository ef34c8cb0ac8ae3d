/* Reports the states and levels of plays while a client follows the trace. It only reads them, and
 * spends none of the block's budget, so the sound is the same with it and without. */
#pragma once

#include "engine/plays/play.h"

struct tracer {
    uint32_t next_index;   /* The play at this index of the pool has the next turn. */
    uint32_t explanations; /* This many have been made in this block. */
    uint32_t most_real, most_voices;
    int64_t next_count; /* The voices are reported on this frame. */
};

/* A play whose clip has just opened is reported on that frame, since it may not last the block. */
void tracer_note_opened(struct tracer *tracer, struct play *play);

/* Gives some plays their turn, and reports the number of voices when that is due. */
void tracer_end_block(struct tracer *tracer, struct plays *plays);
