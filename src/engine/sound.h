/* What is done to all of a play's clips together. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct node;
struct placement;
struct play;
struct voicing;

/* All that bears on one clip at this moment, or on any other node but the top. */
void sound_of_clip(const struct node *node, struct voicing *voicing, struct placement *placement);

/* At the start of a block: works out how each should sound, to be reached over that many blocks.
 * Returns whether some speed, or a change in the rooms, is still on its way. */
bool sound_refresh(struct play *play, uint32_t blocks);

/* The same, for much less work, if only its modulators have moved since. If the play is still
 * steady, that is all that it needs. */
bool sound_ride(struct play *play, uint32_t blocks);

/* The same, at any frame, for those that open on it. Returns whether there are any. */
bool sound_open_clips(struct play *play);

/* Tells the ranking how many real voices the play wants, and how much it matters. */
void sound_contend(struct play *play);

/* Gives real voices to those that should have them, and takes them from the others. */
void sound_assign_voices(struct play *play);
