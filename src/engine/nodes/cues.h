/* Reports the cue points of a file as its clip passes them. A notice leaves the engine once in a
 * block, so no timer is needed: each block ends with a look at the clips that have cues. */
#pragma once

#include "engine/nodes/node.h"

/* Call it whenever the clip's playhead has been started. */
void cues_begin(struct node *node);

/* Reports the cues that the clip passes before that frame, at which it is to be replaced. */
void cues_report_until(struct node *node, double at);

/* Reports the cues that the clip has passed by now, or all that are left if it has played out. */
void cues_end(struct node *node, bool has_played_out);

void cues_finish_block(struct nodes *nodes);
