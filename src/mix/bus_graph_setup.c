/* Builds a bus graph. Nothing here is for the audio thread, which may be running the graph before,
 * so only the parts of that graph which never change are read. */
#include "base/units.h"
#include "mix/bus_graph.h"
#include "mix/bus_order.h"

void bus_graph_begin(struct bus_graph *graph, struct arena *arena, const struct mix_format *format,
                     uint32_t count)
{
    *graph = (struct bus_graph){.format = *format};
    graph->buses = ARENA_NEW(arena, struct mixer_bus, count);
    graph->order = ARENA_NEW(arena, struct mixer_bus *, count);
    graph->former_order = ARENA_NEW(arena, struct mixer_bus *, count);
    graph->outputs = ARENA_NEW(arena, struct bus_output, count);
    for (uint32_t id = 0; id < count; id++)
        graph->buses[id].id = id;
    size_t samples = format->channels * format->block;
    graph->effect_context = (struct effect_context){&graph->format, graph->outputs,
                                                    .silence = buffer_create(arena, samples)};
    graph->effect_context.scratch = buffer_create(arena, samples);
    ramp_to(&graph->reconnection, 1, 0);
}

static void add_send(struct bus_graph *graph, struct mixer_bus *bus, uint32_t to, float gain,
                     uint32_t age)
{
    if (mixer_bus_find_send(bus, to))
        return;
    struct bus_send *send = &bus->sends[bus->send_count++];
    *send = (struct bus_send){&graph->buses[to], to, age, .is_ordered = age == 0};
    ramp_to(&send->gain, gain, 0);
}

static void add_sends(struct bus_graph *graph, struct arena *arena, const struct bus_spec *spec,
                      const struct mixer_bus *old)
{
    struct mixer_bus *bus = &graph->buses[spec->id];
    uint32_t old_count = old ? old->send_count : 0;
    bus->sends = ARENA_NEW(arena, struct bus_send, spec->send_count + 1 + old_count);
    for (uint32_t i = 0; i < spec->send_count; i++)
        add_send(graph, bus, spec->sends[i].bus, spec->sends[i].gain, 0);
    if (old && old->parent && old->parent->id != spec->parent)
        add_send(graph, bus, old->parent->id, 0, 1);
    for (uint32_t i = 0; i < old_count; i++)
        add_send(graph, bus, old->sends[i].to_id, 0, old->sends[i].age + 1);
}

struct mixer_bus *bus_graph_add(struct bus_graph *graph, struct arena *arena,
                                const struct bus_spec *spec, const struct bus_graph *before)
{
    const struct mix_format *format = &graph->format;
    const struct mixer_bus *old =
        before && spec->id < before->count ? &before->buses[spec->id] : NULL;
    struct mixer_bus *bus = graph->order[graph->count] = &graph->buses[spec->id];
    bus->order_index = graph->count++;
    bus->parent = spec->parent == NO_BUS ? NULL : &graph->buses[spec->parent];
    bus->is_removed = spec->is_removed;
    ramp_to(&bus->to_parent, 1, 0);
    bus->lowpass_hz = LOWPASS_OFF;
    bus->highpass_hz = HIGHPASS_OFF;
    bus->lowpass = ARENA_NEW(arena, struct filter, format->channels);
    bus->highpass = ARENA_NEW(arena, struct filter, format->channels);
    bus->input.samples = buffer_create(arena, format->channels * format->block);
    bus->output = &graph->outputs[spec->id];
    bus->output->samples = buffer_create(arena, format->channels * format->block);
    effect_chain_create(&bus->effects, arena, format, spec->effects, spec->effect_count,
                        old ? &old->effects : &(struct effect_chain){0});
    meter_init(&bus->meter, arena, format);
    add_sends(graph, arena, spec, old);
    return bus;
}

void bus_graph_finish(struct bus_graph *graph, struct arena *arena)
{
    bus_order_fit_removed_sends(graph, arena);
}

void bus_graph_free(struct bus_graph *graph)
{
    for (uint32_t i = 0; i < graph->count; i++)
        effect_chain_free(&graph->order[i]->effects);
    bus_graph_free_rooms(graph);
}
