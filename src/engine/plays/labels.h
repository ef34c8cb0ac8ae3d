/* Reads labels where no running node is at hand, and tells the streamer which are in use. */
#pragma once

#include "engine/plays/play.h"

/* Returns the label of a selector or a labeled parameter that a post of the event would find, or
 * NO_ID. */
uint32_t event_label(const struct plays *plays, const struct event_def *event,
                     const struct variable_def *def);

/* Returns the play's label, or NO_ID, even if its event never reads the variable. */
uint32_t play_label(const struct play *play, const struct variable_def *def);

/* Notes that a play has chosen a file by this label, or by having none. */
void labels_note_taken(struct world *world, const struct variable_def *def, uint32_t label);

/* Notes the global labels. Returns whether one that a path names has changed. */
bool labels_note_globals(struct world *world);
