#include "mix/bus_order.h"

#include <string.h>

struct reordering {
    struct bus_graph *graph;
    bool *must_move; /* There is one for each bus id. */
    struct mix_bus **moved;
};

static bool has_moving_sidechain(const struct reordering *reordering, const struct mix_bus *bus)
{
    for (uint32_t i = 0; i < bus->effects.count; i++) {
        const struct effect *effect = &bus->effects.effects[i];
        uint32_t key = effect->is_removed ? NO_BUS : effect->sidechain;
        if (key != NO_BUS && reordering->must_move[key] &&
            reordering->graph->buses[key].rank < bus->rank)
            return true;
    }
    return false;
}

/* Marks the receiver and every bus that depends on it, as far as the sender in the order. */
static void mark_dependents(struct reordering *reordering, const struct mix_bus *sender,
                            const struct mix_bus *receiver)
{
    bool *marks = memset(reordering->must_move, 0, reordering->graph->count * sizeof *marks);
    marks[receiver->id] = true;
    for (uint32_t rank = receiver->rank; rank <= sender->rank; rank++) {
        const struct mix_bus *bus = reordering->graph->order[rank];
        marks[bus->id] |= has_moving_sidechain(reordering, bus);
        if (!marks[bus->id])
            continue;
        marks[bus->parent->id] = true;
        for (uint32_t i = 0; i < bus->send_count; i++)
            marks[bus->sends[i].to_id] |= bus->sends[i].is_ordered;
    }
}

static void set_rank(struct bus_graph *graph, struct mix_bus *bus, uint32_t rank)
{
    graph->order[rank] = bus;
    bus->rank = rank;
}

/* Returns false, with nothing moved, if the receiver feeds the sender. */
static bool move_after(struct reordering *reordering, const struct mix_bus *sender,
                       const struct mix_bus *receiver)
{
    if (receiver->rank > sender->rank)
        return true;
    mark_dependents(reordering, sender, receiver);
    if (reordering->must_move[sender->id])
        return false;
    uint32_t next = receiver->rank, last = sender->rank, count = 0;
    for (uint32_t rank = next; rank <= last; rank++) {
        struct mix_bus *bus = reordering->graph->order[rank];
        if (reordering->must_move[bus->id])
            reordering->moved[count++] = bus;
        else
            set_rank(reordering->graph, bus, next++);
    }
    for (uint32_t i = 0; i < count; i++)
        set_rank(reordering->graph, reordering->moved[i], next++);
    return true;
}

static void fit_sends(struct reordering *reordering, uint32_t youngest, uint32_t oldest)
{
    struct bus_graph *graph = reordering->graph;
    for (struct mix_bus *bus = graph->buses; bus < graph->buses + graph->count; bus++) {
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
                                    ARENA_NEW(arena, struct mix_bus *, graph->count)};
    fit_sends(&reordering, 1, 1);
    fit_sends(&reordering, 2, UINT32_MAX);
}
