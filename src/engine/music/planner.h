/* Sets the timers of all that music has in view: beats, joins, transitions, and posts that wait.
 * Nothing is kept up to date piece by piece. Whatever may move one of them, such as a node's start
 * or a change of pitch, calls play_invalidate_plan(), and the whole play is then planned afresh. */
#pragma once

#include "engine/nodes/node.h"

/* Call it when no node is ready. Returns false if no play needs planning. */
bool planner_plan_next(struct nodes *nodes);
