/* Decides whether a post becomes a play, and which play is stolen when there are too many. */
#pragma once

#include "engine/nodes/node.h"

/* Queues the play in its group, or steals what must give way to it and adds it to the voice pool.
 * Otherwise it returns why the play is to be dropped, and has changed nothing. */
enum drop_reason admission_judge(struct play *play);

/* Does the rest of that for a queued play whose turn has come. */
enum drop_reason admission_judge_queued(struct play *play);

/* Plays that have begun further clips may have overfilled the pool. Once the levels of those clips
 * are known, this steals until all fit. */
void admission_enforce_pool(struct plays *plays);
