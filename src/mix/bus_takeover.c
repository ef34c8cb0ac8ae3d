/* Lets a new bus graph carry on from the one before it, without a click or a lost tail. */
#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "mix/bus_graph.h"

static void take_signal(const struct mix_format *format, struct mixer_bus *bus,
                        const struct mixer_bus *old)
{
    memcpy(bus->lowpass, old->lowpass, format->channels * sizeof(struct filter));
    memcpy(bus->highpass, old->highpass, format->channels * sizeof(struct filter));
    memcpy(bus->meter.blocks, old->meter.blocks, old->meter.count * sizeof *old->meter.blocks);
    if (old->output->is_sounding)
        memcpy(bus->output->samples, old->output->samples, buffer_bytes(format));
    bus->output->is_sounding = old->output->is_sounding;
    bus->volume = old->volume;
    bus->lowpass_hz = old->lowpass_hz;
    bus->highpass_hz = old->highpass_hz;
}

static bool has_moved(const struct mixer_bus *bus, const struct mixer_bus *old)
{
    return bus->parent && bus->parent->id != old->parent->id;
}

static void take_sends(const struct mix_format *format, struct mixer_bus *bus,
                       const struct mixer_bus *old)
{
    for (uint32_t i = 0; i < bus->send_count; i++) {
        struct bus_send *send = &bus->sends[i];
        const struct bus_send *old_send = mixer_bus_find_send(old, send->to_id);
        float target = send->gain.target;
        send->gain = old_send ? old_send->gain : (struct ramp){0};
        if (has_moved(bus, old) && send->to_id == old->parent->id)
            ramp_to(&send->gain, send->gain.gain + old->to_parent.gain, 0);
        mixer_bus_set_send(bus, i, target, format->crossfade_blocks);
    }
}

/* A bus that has moved fades in to its new parent. */
static void take_parent(const struct mix_format *format, struct mixer_bus *bus,
                        const struct mixer_bus *old)
{
    float target = 1;
    if (bus->is_removed)
        target = fminf(old->to_parent.target * mixer_bus_gain_to_master(old->parent), GAIN_MAX);
    if (!bus->output->is_sounding) {
        ramp_to(&bus->to_parent, target, 0);
        return;
    }
    bus->to_parent = has_moved(bus, old) ? (struct ramp){0} : old->to_parent;
    ramp_to(&bus->to_parent, target, format->crossfade_blocks);
}

/* Returns how long the sends that run against the new order will take to fade out. */
static uint32_t blocks_against_order(const struct bus_graph *graph)
{
    uint32_t blocks = 0;
    for (const struct mixer_bus *bus = graph->buses; bus < graph->buses + graph->count; bus++) {
        for (uint32_t i = 0; i < bus->send_count; i++) {
            const struct bus_send *send = &bus->sends[i];
            if (send->to->order_index < bus->order_index && send->gain.gain != 0)
                blocks = MAX(blocks, send->gain.blocks);
        }
    }
    return blocks;
}

/* New buses have the highest ids. They run just before the master, which is always last. */
static uint32_t former_id_at(struct mixer_bus *const *order, uint32_t old_count, uint32_t count,
                             uint32_t index)
{
    if (index + 1 == count)
        return MIX_MASTER;
    return index + 1 < old_count ? order[index]->id : index + 1;
}

static void take_order(struct bus_graph *graph, const struct bus_graph *before)
{
    graph->former_order_blocks = blocks_against_order(graph);
    if (graph->former_order_blocks == 0 && before->reconnection.gain == 1)
        return;
    bool is_under_way = before->former_order_blocks > 0 || graph->former_order_blocks == 0;
    struct mixer_bus *const *order = is_under_way ? before->former_order : before->order;
    for (uint32_t index = 0; index < graph->count; index++) {
        uint32_t id = former_id_at(order, before->count, graph->count, index);
        graph->former_order[index] = &graph->buses[id];
        graph->buses[id].former_index = index;
    }
    graph->reconnection = is_under_way ? before->reconnection : (struct ramp){0};
}

void bus_graph_take_over(struct bus_graph *graph, const struct bus_graph *before)
{
    for (uint32_t id = 0; id < before->count; id++) {
        struct mixer_bus *bus = &graph->buses[id];
        const struct mixer_bus *old = &before->buses[id];
        take_signal(&graph->format, bus, old);
        effect_chain_take_over(&bus->effects, &old->effects, old->output->is_sounding,
                               bus->keeps_effects);
        take_sends(&graph->format, bus, old);
        take_parent(&graph->format, bus, old);
    }
    take_order(graph, before);
    bus_graph_take_rooms_over(graph, before);
    graph->settling_blocks = graph->format.crossfade_blocks;
}
