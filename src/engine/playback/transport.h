/* Stops, pauses and seeks a living play, and says what state it is in. */
#pragma once

#include "engine/nodes/node.h"

/* Runs the play's releases, or else fades it out quickly. */
void play_stop(struct play *play);

/* With negative seconds, this is the same as play_stop(). */
void play_fade_out(struct play *play, double seconds);

/* Ends the play on this frame, and takes its voices out of the pool at once. */
void play_steal(struct play *play);

/* Stops a play whose place in its group goes to another. It counts as stolen. */
void play_interrupt(struct play *play);

/* Ends a queued play on this frame, and has it reported as dropped. */
void play_drop_from_queue(struct play *play, enum drop_reason reason);

/* Nobody can stop a play whose emitter has been removed, or which has given up its name. So call
 * this when one of its nodes has started or moved on, to stop it if it has become endless. Within
 * a case that is ringing out, it stops only that node. */
void play_stop_if_orphaned(struct node *node);

/* Call it when the play, its emitter or one of its buses may have been paused or resumed, or when
 * the play has been held virtual or let go. */
void play_update_pause(struct play *play);

void play_seek(struct play *play, double seconds);

/* The node must be sounding. */
enum voice_state clip_state(const struct node *node);
enum voice_state play_state(const struct play *play);
