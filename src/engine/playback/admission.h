/* Decides whether a post becomes a play, and which play is stolen when there are too many. */
#pragma once

#include "engine/nodes/node.h"

/* Steals what must give way to the play, and adds it to the voice pool. Otherwise it returns why
 * the play is to be dropped, and has changed nothing. */
enum drop_reason admission_judge(struct play *play);

/* Plays that have begun further clips may have overfilled the pool. Once the levels of those clips
 * are known, this steals until all fit. */
void admission_enforce_pool(struct plays *plays);
