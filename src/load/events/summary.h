/* Works out what each event is as a whole, through its sounds and references: the parameters that
 * its plays need, how many nodes may run at once, and whether it ends. Each event and each node is
 * visited once. */
#pragma once

#include "load/context/loader.h"

/* The depth from an event's root to its furthest clip bounds the engine's recursion. */
enum { MAX_NODE_DEPTH = 256, MAX_EVENT_PARAMETERS = 1024 };

void summarise_events(struct loader *loader);
