/* Tells whether a clip's audio is in memory, and keeps the record of a play that has to wait. */
#pragma once

#include "engine/nodes/tree.h"

/* Makes the page count as late for this whole block, and reports that, for a capture. */
void loading_note_late(struct world *world, struct page *page);

enum readiness { CLIP_READY, CLIP_LATE, CLIP_UNREADABLE };

/* Asks for the pages that a voice needs to start at that frame of the clip, and says whether it
 * can.
 */
enum readiness loading_check(struct world *world, const struct clip *clip, uint32_t frame);

/* Returns whether that would find the clip late. This asks for nothing. */
bool loading_would_wait(const struct world *world, const struct clip *clip, uint32_t frame);

/* Notes what the play is waiting for, or with NULL that it waits no longer. */
void loading_await(struct play *play, const struct clip *clip);

/* Tells the poster that a clip has been skipped. */
void loading_report_unreadable(struct play *play, const struct clip *clip);
