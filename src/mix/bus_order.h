/* The order that a graph's buses are added in ignores the connections that are still fading out.
 * Sound sent to a bus that has already run would arrive a block late, with a click. */
#pragma once

#include "mix/bus_graph.h"

/* Reorders the buses so that each removed send still reaches its bus in time, where that is
 * possible. This is not for the audio thread. */
void bus_order_fit_removed_sends(struct bus_graph *graph, struct arena *arena);
