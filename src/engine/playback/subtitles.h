/* Chooses an event's text by labels, as a path chooses its file, but apart from it. */
#pragma once

#include "engine/nodes/node.h"

/* Returns the text that a post of the event would have, or NULL. */
const char *subtitles_of_event(const struct plays *plays, const struct event_def *event);

/* Reports the text of a play that is starting, if it has one, and how long the play will last. */
void subtitles_report(const struct play *play);
