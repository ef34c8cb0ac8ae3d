/* Connects the rooms' reverbs to a bus graph. Their sends follow the volumes and filters of the
 * buses that they come from, but not of those that the reverb returns through, which act on it
 * there. */
#include "base/units.h"
#include "mix/bus_graph.h"

/* Setup */

static void keep_former_slots(struct graph_rooms *rooms, struct room_slots *slots)
{
    if (slots && slots != rooms->slots && !slots->has_faded_out)
        rooms->former_slots[rooms->former_count++] = room_slots_retain(slots);
}

void bus_graph_add_rooms(struct bus_graph *graph, struct arena *arena, struct room_slots *slots,
                         uint32_t return_bus, const struct bus_graph *before)
{
    const struct mix_format *format = &graph->format;
    const struct graph_rooms *old = before ? &before->rooms : &(struct graph_rooms){0};
    struct graph_rooms *rooms = &graph->rooms;
    rooms->slots = room_slots_retain(slots);
    rooms->return_bus = rooms->former_return_bus = return_bus;
    ramp_to(&rooms->return_share, 1, 0);
    rooms->output.samples = buffer_create(arena, format->channels * format->block);
    rooms->former_slots = ARENA_NEW(arena, struct room_slots *, old->former_count + 1);
    keep_former_slots(rooms, old->slots);
    for (uint32_t i = 0; i < old->former_count; i++)
        keep_former_slots(rooms, old->former_slots[i]);

    for (uint32_t id = 0; id < graph->count; id++)
        room_feed_init(&graph->buses[id].room_feed, arena, format, FIRST_SLOT_ROW + slots->count);
}

void bus_graph_free_rooms(struct bus_graph *graph)
{
    room_slots_release(graph->rooms.slots);
    for (uint32_t i = 0; i < graph->rooms.former_count; i++)
        room_slots_release(graph->rooms.former_slots[i]);
}

/* Running */

void bus_graph_take_rooms_over(struct bus_graph *graph, const struct bus_graph *before)
{
    struct graph_rooms *rooms = &graph->rooms;
    const struct graph_rooms *old = &before->rooms;
    if (!rooms->slots || !old->slots)
        return;
    for (uint32_t id = 0; id < before->count; id++) {
        room_feed_take_over(&graph->buses[id].room_feed, &before->buses[id].room_feed);
        graph->buses[id].to_rooms = before->buses[id].to_rooms;
    }
    /* A voice must not take a new slot for the one that it was sending to. */
    rooms->slots->serials = old->slots->serials;
    bool has_moved = rooms->return_bus != old->return_bus;
    rooms->former_return_bus = has_moved ? old->return_bus : old->former_return_bus;
    rooms->return_share =
        has_moved ? (struct ramp){0, 1, graph->format.crossfade_blocks} : old->return_share;
}

void bus_graph_begin_rooms(struct bus_graph *graph, const struct room_requests *requests,
                           bool at_once)
{
    struct graph_rooms *rooms = &graph->rooms;
    if (!rooms->slots)
        return;
    room_slots_assign(rooms->slots, requests, at_once);
    for (struct mixer_bus *bus = graph->buses; bus < graph->buses + graph->count; bus++) {
        bus->to_rooms.has_begun &= bus->output->is_sounding;
        mixer_bus_follow(graph, bus, &graph->buses[rooms->return_bus], &bus->to_rooms);
    }
}

static void collect_feeds(struct bus_graph *graph)
{
    const struct mixer_bus *receiver = &graph->buses[graph->rooms.return_bus];
    for (uint32_t i = 0; i < graph->count; i++) {
        struct mixer_bus *bus = graph->order[i];
        bool is_shared = mixer_bus_contains(bus, receiver);
        if (bus->parent)
            room_feed_pass_on(&bus->room_feed, &graph->format,
                              is_shared ? LOWPASS_OFF : bus->lowpass_hz,
                              is_shared ? HIGHPASS_OFF : bus->highpass_hz, &bus->parent->room_feed);
    }
}

void bus_graph_render_rooms(struct bus_graph *graph)
{
    struct graph_rooms *rooms = &graph->rooms;
    if (!rooms->slots)
        return;
    struct room_feed *feed = &graph->buses[MIX_MASTER].room_feed;
    float headphones = graph->effect_context.stereo.to;
    collect_feeds(graph);
    room_slots_render(rooms->slots, feed, headphones, &rooms->output);
    for (uint32_t i = 0; i < rooms->former_count; i++)
        room_slots_fade_out(rooms->former_slots[i], rooms->slots, feed, headphones, &rooms->output);
    feed->open = 0;

    struct block_gain share = ramp_take_block(&rooms->return_share);
    if (!rooms->output.has_signal)
        return;
    input_add(&graph->format, &graph->buses[rooms->return_bus].input, rooms->output.samples,
              share.from, share.to);
    input_add(&graph->format, &graph->buses[rooms->former_return_bus].input, rooms->output.samples,
              1 - share.from, 1 - share.to);
    rooms->output.has_signal = false;
}
