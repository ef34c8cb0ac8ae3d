/* Decides which of a play's clips are real, from what the ranking has granted the play. */
#pragma once

#include "engine/nodes/node.h"

/* Every virtual play gets a turn to look for changes within this time. With a ranking after that,
 * one that has become important is real within 100 ms. */
#define TURN_SECONDS 0.06

static inline uint32_t turn_blocks(const struct engine_clock *clock)
{
    return MAX((uint32_t)(TURN_SECONDS * ((double)clock->rate / clock->block)), 1);
}

/* Tells the ranking how many real voices the play wants, and how important it is. */
void play_request_voices(struct play *play);

/* Gives real voices to the clips that should have them, and takes them from the others. */
void play_assign_voices(struct play *play);

/* Does the same for each play whose grant a ranking has changed. */
void plays_apply_grants(struct grant_changes changes);
