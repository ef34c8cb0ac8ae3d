/* Reads trees of nodes. All that is particular to a kind is left to its struct node_reader. */
#pragma once

#include "load/nodes/node_reader.h"

/* Reads an event's root node, and those keys of the same map that event_fields can put in `event`.
 * Returns NULL if the event has no sound, which is a mistake unless it `may_be_silent`. */
struct node_def *node_read_root(struct loader *loader, const struct value *value,
                                struct event_def *event, bool may_be_silent);

/* Reads the named sounds. */
void sounds_read(struct loader *loader);

/* Finishes the nodes of a sound or an event. The clips must be decoded, and all that the symbol
 * refers to must be finished and free of mistakes. */
void nodes_finish(struct loader *loader, struct symbol *symbol);
