/* The post of a family's member whose file has been lost. There is no such event for the engine to
 * play, but a game may wait for the play's end. So the control side tells of its start and its end,
 * as they would be for an event that takes no time. */
#pragma once

#include "control/dispatch/call.h"

/* The call has a `lost_event`, and any name for its play. */
bool lost_post_queue(struct call *call);
