#include "mix/destinations.h"

bool destinations_are_equal(const struct destinations *a, const struct destinations *b)
{
    if (a->input != b->input || a->send_count != b->send_count)
        return false;
    for (uint32_t i = 0; i < a->send_count; i++) {
        struct block_gain one = a->followed[i].gain, other = b->followed[i].gain;
        if (a->sends[i].bus != b->sends[i].bus || a->sends[i].gain != b->sends[i].gain ||
            one.from != other.from || one.to != other.to)
            return false;
    }
    return true;
}

void destinations_begin_block(struct destinations *destinations, const struct bus_graph *graph)
{
    for (uint32_t i = 0; i < destinations->send_count; i++)
        mixer_bus_follow(graph, destinations->bus, &graph->buses[destinations->sends[i].bus],
                         &destinations->followed[i]);
}

uint32_t destinations_targets(const struct destinations *destinations, struct bus_graph *graph,
                              uint32_t channel, float from, float to,
                              struct mix_target targets[MAX_DESTINATIONS])
{
    const struct mix_format *format = &graph->format;
    uint32_t count = 0;
    targets[count++] = input_target(format, destinations->input, channel, from, to);
    for (uint32_t i = 0; i < destinations->send_count; i++) {
        const struct send_spec *send = &destinations->sends[i];
        struct block_gain followed = destinations->followed[i].gain;
        if (send->gain > 0)
            targets[count++] =
                input_target(format, &graph->buses[send->bus].input, channel,
                             from * send->gain * followed.from, to * send->gain * followed.to);
    }
    return count;
}

void destinations_move(struct destinations *destinations, struct bus_graph *graph)
{
    if (!destinations->bus)
        return;
    struct mixer_bus *bus = &graph->buses[destinations->bus->id];
    destinations->bus = bus;
    destinations->input = &bus->input;
}
