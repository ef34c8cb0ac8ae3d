/* What an event is as a whole, through its sounds and references: the parameters that its plays
 * need, how many nodes may run at once, whether it ends. Each event and each node is looked at
 * once. */
#pragma once

#include "load/loader.h"

/* From an event's root to its furthest clip, which bounds the engine's recursion. */
enum { MAX_NODE_DEPTH = 256, MAX_EVENT_PARAMETERS = 1024 };

void summarise_events(struct loader *loader);
