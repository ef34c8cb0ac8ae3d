/* Where a voice or a submix goes: to one input, and to any sends. */
#pragma once

#include "mix/bus_graph.h"

struct destinations {
    struct mix_input *input;
    struct mixer_bus *bus; /* The input belongs to this bus, or to a submix if this is NULL. */
    uint32_t send_count;
    struct send_spec sends[MIX_MAX_SENDS];
    struct followed_gain followed[MIX_MAX_SENDS];
};

enum { MAX_DESTINATIONS = 1 + MIX_MAX_SENDS };

/* Returns destinations that lead to the bus alone, with no sends. */
static inline struct destinations destinations_of_bus(struct mixer_bus *bus)
{
    return (struct destinations){.input = &bus->input, .bus = bus};
}

bool destinations_are_equal(const struct destinations *a, const struct destinations *b);

/* Call this once in each block, before the targets are asked for. */
void destinations_begin_block(struct destinations *destinations, const struct bus_graph *graph);

/* Writes a target for each destination, for one channel at a gain that moves over the block.
 * Returns how many it wrote. */
uint32_t destinations_targets(const struct destinations *destinations, struct bus_graph *graph,
                              uint32_t channel, float from, float to,
                              struct mix_target targets[MAX_DESTINATIONS]);

/* Points the destinations at the bus of the same id in another graph. */
void destinations_move(struct destinations *destinations, struct bus_graph *graph);
