#include "mix/destinations.h"

bool destinations_are_equal(const struct destinations *a, const struct destinations *b)
{
    if (a->input != b->input || a->feeds_reverb != b->feeds_reverb ||
        a->send_count != b->send_count)
        return false;
    for (uint32_t i = 0; i < a->send_count; i++) {
        if (a->sends[i].bus != b->sends[i].bus || a->sends[i].gain != b->sends[i].gain)
            return false;
    }
    return true;
}

uint32_t destinations_targets(const struct destinations *destinations, struct bus_graph *graph,
                              uint32_t channel, float from, float to,
                              struct mix_target targets[MAX_DESTINATIONS])
{
    const struct mix_format *format = &graph->format;
    const struct mixer_bus *bus = destinations->bus;
    uint32_t count = 0;
    targets[count++] = input_target(format, destinations->input, channel, from, to);
    for (uint32_t i = 0; i < destinations->send_count; i++) {
        const struct send_spec *send = &destinations->sends[i];
        if (send->gain > 0)
            targets[count++] = input_target(format, &graph->buses[send->bus].input, channel,
                                            from * send->gain * bus->send_gain_from,
                                            to * send->gain * bus->send_gain_to);
    }
    if (destinations->feeds_reverb && graph->reverb.is_open)
        targets[count++] = input_target(format, &graph->reverb.input, channel,
                                        from * bus->send_gain_from, to * bus->send_gain_to);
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
