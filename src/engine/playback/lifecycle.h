/* The life of a play. It is posted, and takes any further values that come with the post. It is
 * then admitted, queued in its group or dropped. It starts after its delay and its beat, and ends
 * when its top node does. */
#pragma once

#include "engine/nodes/node.h"

/* Returns NULL if the control side is too far behind to be told of the play's end. Admit the play
 * before posting another. */
struct play *play_post(struct nodes *nodes, uint32_t key, const struct event_def *event,
                       struct emitter *emitter);

/* Schedules the play's top node, or else drops and frees the play. */
void play_admit(struct play *play);

/* Gives a queued play the place that has come free for it. Returns false if there was none. */
bool plays_admit_next_queued(struct plays *plays);

/* Applies the groups of a version that has just been installed to the plays that wait. */
void plays_follow_new_groups(struct plays *plays, bool is_reset);

/* Returns whether a later play of the same name is about to start on this frame. */
bool play_is_superseded(const struct play *play);

/* The top node calls the first when its wait is over, and the second once any pickup has passed. */
void play_start(struct play *play);
void play_replace_predecessors(struct play *play);

/* Returns whether the play has started, and has stopped those that it replaces. */
static inline bool play_has_taken_name(const struct play *play)
{
    return play->clock.has_started && isinf(tree_of(play)->quantizing.replaces_at);
}

/* Reports the play's end, and frees it. Its sound ends at the frame `at`, which may lie ahead. */
void play_finish(struct play *play, double at);

/* Returns whether a node that belongs at that time must wait for the next block, since its play has
 * caught up with enough of the past in this one. */
bool play_must_catch_up_later(struct play *play, double at);

/* Counts a node's start or a cursor's move. If there have been too many in this block, the play is
 * a runaway: it has then been freed, and this returns false. */
bool play_take_step(struct play *play, double at);
bool play_is_short_of_steps(const struct play *play);
