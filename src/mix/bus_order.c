#include "mix/bus_order.h"

#include <string.h>

struct reordering {
    struct bus_graph *graph;
    bool *must_move; /* There is one for each bus id. */
    struct mixer_bus **moved;
};

static bool has_moving_sidechain(const struct reordering *reordering, const struct mixer_bus *bus)
{
    for (uint32_t i = 0; i < bus->effects.count; i++) {
        const struct effect *effect = &bus->effects.effects[i];
        uint32_t key = effect->is_removed ? NO_BUS : effect->sidechain;
        if (key != NO_BUS && reordering->must_move[key] &&
            reordering->graph->buses[key].order_index < bus->order_index)
            return true;
    }
    return false;
}

/* Marks the receiver and every bus that depends on it, as far as the sender in the order. */
static void mark_dependents(struct reordering *reordering, const struct mixer_bus *sender,
                            const struct mixer_bus *receiver)
{
    bool *marks = memset(reordering->must_move, 0, reordering->graph->count * sizeof *marks);
    marks[receiver->id] = true;
    for (uint32_t index = receiver->order_index; index <= sender->order_index; index++) {
        const struct mixer_bus *bus = reordering->graph->order[index];
        marks[bus->id] |= has_moving_sidechain(reordering, bus);
        if (!marks[bus->id])
            continue;
        marks[bus->parent->id] = true;
        for (uint32_t i = 0; i < bus->send_count; i++)
            marks[bus->sends[i].to_id] |= bus->sends[i].is_ordered;
    }
}

static void place_in_order(struct bus_graph *graph, struct mixer_bus *bus, uint32_t index)
{
    graph->order[index] = bus;
    bus->order_index = index;
}

/* Returns false, with nothing moved, if the receiver feeds the sender. */
static bool move_after(struct reordering *reordering, const struct mixer_bus *sender,
                       const struct mixer_bus *receiver)
{
    if (receiver->order_index > sender->order_index)
        return true;
    mark_dependents(reordering, sender, receiver);
    if (reordering->must_move[sender->id])
        return false;
    uint32_t next = receiver->order_index, last = sender->order_index, count = 0;
    for (uint32_t index = next; index <= last; index++) {
        struct mixer_bus *bus = reordering->graph->order[index];
        if (reordering->must_move[bus->id])
            reordering->moved[count++] = bus;
        else
            place_in_order(reordering->graph, bus, next++);
    }
    for (uint32_t i = 0; i < count; i++)
        place_in_order(reordering->graph, reordering->moved[i], next++);
    return true;
}

static void fit_sends(struct reordering *reordering, uint32_t youngest, uint32_t oldest)
{
    struct bus_graph *graph = reordering->graph;
    for (struct mixer_bus *bus = graph->buses; bus < graph->buses + graph->count; bus++) {
        for (struct bus_send *send = bus->sends; send < bus->sends + bus->send_count; send++) {
            if (send->age >= youngest && send->age <= oldest)
                send->is_ordered = move_after(reordering, bus, send->to);
        }
    }
}

/* Sends that were removed earlier have nearly always died away, so the latest go first. */
void bus_order_fit_removed_sends(struct bus_graph *graph, struct arena *arena)
{
    struct reordering reordering = {graph, ARENA_NEW(arena, bool, graph->count),
                                    ARENA_NEW(arena, struct mixer_bus *, graph->count)};
    fit_sends(&reordering, 1, 1);
    fit_sends(&reordering, 2, UINT32_MAX);
}
