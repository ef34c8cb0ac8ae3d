#include "mix/rooms/room_slots.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/units.h"

#define FADE_OUT_SECONDS 0.5f
/* What reaches the listener moves from one room to the next over this time. */
#define HANDOVER_SECONDS 0.1f

/* A room can come in while this many others are fading out. */
enum { SPARE_SLOTS = 2 };

/* Setup */

static bool build(struct room_slots *slots, const struct room_slots_spec *spec,
                  const struct mix_format *format)
{
    struct arena *arena = &slots->arena;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    arena->on_exhaustion = &exhausted;
    room_context_init(&slots->context, arena, format);

    const struct impulse **impulses = ARENA_NEW(arena, const struct impulse *, spec->impulse_count);
    slots->responses = ARENA_NEW(arena, const struct convolution_response *, spec->impulse_count);
    slots->spec = (struct room_slots_spec){spec->max_rooms, impulses, 0};
    uint32_t longest = 0;
    for (uint32_t i = 0; i < spec->impulse_count; i++) {
        impulses[slots->spec.impulse_count++] = impulse_retain(spec->impulses[i]);
        slots->responses[i] =
            convolution_response_create(impulses[i], &slots->context.speakers, true);
        if (!slots->responses[i])
            return false;
        longest = MAX(longest, slots->responses[i]->frames);
    }

    slots->count = spec->max_rooms + SPARE_SLOTS;
    slots->all = ARENA_NEW(arena, struct room_slot, slots->count);
    for (uint32_t i = 0; i < slots->count; i++)
        room_init(&slots->all[i].room, arena, &slots->context, longest);
    arena->on_exhaustion = NULL;
    return true;
}

struct room_slots *room_slots_create(const struct room_slots_spec *spec,
                                     const struct mix_format *format)
{
    struct room_slots *slots = calloc(1, sizeof *slots);
    if (!slots)
        return NULL;
    atomic_init(&slots->references, 1);
    if (build(slots, spec, format))
        return slots;
    room_slots_release(slots);
    return NULL;
}

static const struct convolution_response *response_of(const struct room_slots *slots,
                                                      const struct impulse *impulse)
{
    for (uint32_t i = 0; i < slots->spec.impulse_count; i++) {
        if (slots->spec.impulses[i] == impulse)
            return slots->responses[i];
    }
    return NULL;
}

bool room_slots_suit(const struct room_slots *slots, const struct room_slots_spec *spec)
{
    bool suit = slots->spec.max_rooms == spec->max_rooms;
    for (uint32_t i = 0; suit && i < spec->impulse_count; i++)
        suit = response_of(slots, spec->impulses[i]) != NULL;
    return suit;
}

struct room_slots *room_slots_retain(struct room_slots *slots)
{
    atomic_fetch_add(&slots->references, 1);
    return slots;
}

void room_slots_release(struct room_slots *slots)
{
    if (!slots || atomic_fetch_sub(&slots->references, 1) > 1)
        return;
    for (uint32_t i = 0; i < slots->spec.impulse_count; i++) {
        impulse_release(slots->spec.impulses[i]);
        convolution_response_free(slots->responses[i]);
    }
    arena_free(&slots->arena);
    free(slots);
}

/* Assigning */

static bool is_same_room(const struct room_request *a, const struct room_request *b)
{
    return a->id == b->id && a->preset.impulse == b->preset.impulse;
}

/* Returns false unless the room has a slot already, even one that is fading out. */
static bool keep_slot(struct room_slots *slots, const struct room_request *request)
{
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        if (slot->serial != 0 && is_same_room(&slot->request, request)) {
            slot->is_wanted = true;
            slot->request = *request;
            return true;
        }
    }
    return false;
}

static void take_free_slot(struct room_slots *slots, const struct room_request *request)
{
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        if (slot->serial != 0)
            continue;
        slots->serials = slots->serials % UINT32_MAX + 1;
        slot->serial = slots->serials;
        slot->request = *request;
        slot->is_wanted = true;
        slot->fade = 1;
        room_start(&slot->room, &slots->context, response_of(slots, request->preset.impulse));
        return;
    }
}

static float blocks_share(const struct room_slots *slots, float seconds)
{
    return (float)slots->context.format.block / (seconds * (float)slots->context.format.rate);
}

/* Returns the slot that what reaches the listener should go to, or NULL in a dry room. While the
 * listener's room waits for a slot, the one that has most of that sound stays on. */
static const struct room_slot *find_receiver(struct room_slots *slots, uint32_t listener,
                                             bool has_reverb)
{
    const struct room_slot *own = room_slots_find_room(slots, listener);
    if (own || !has_reverb)
        return own;
    struct room_slot *stand_in = slots->all;
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++)
        stand_in = slot->listener_share.to > stand_in->listener_share.to ? slot : stand_in;
    stand_in->is_wanted |= stand_in->listener_share.to > 0;
    return stand_in->is_wanted ? stand_in : NULL;
}

/* The other slots together lose what the receiver gains, however many rooms have just been passed.
 */
static void hand_over(struct room_slots *slots, const struct room_slot *receiver, bool at_once)
{
    float step = blocks_share(slots, HANDOVER_SECONDS), others = 0;
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++)
        others += slot == receiver ? 0 : slot->listener_share.to;
    float kept = others > step ? 1 - step / others : 0;
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        struct block_gain *share = &slot->listener_share;
        share->from = at_once ? slot == receiver : share->to;
        share->to = slot == receiver ? MIN(share->from + step, 1) : share->from * kept;
    }
}

void room_slots_assign(struct room_slots *slots, const struct room_requests *requests, bool at_once)
{
    bool has_slot[MAX_FEED_ROWS], wants_listener = false;
    for (uint32_t i = 0; i < slots->count; i++)
        slots->all[i].is_wanted = false;
    for (uint32_t i = 0; i < requests->count; i++) {
        has_slot[i] = keep_slot(slots, &requests->rooms[i]);
        wants_listener |= requests->rooms[i].id == requests->listener;
    }
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        if (slot->is_wanted || (slot->fade > 0 && slot->room.is_ringing))
            continue;
        slot->serial = 0;
        slot->listener_share.to = 0;
    }
    for (uint32_t i = 0; i < requests->count; i++) {
        if (!has_slot[i])
            take_free_slot(slots, &requests->rooms[i]);
    }
    slots->own_gain.from = at_once ? 1 : slots->own_gain.to;
    slots->own_gain.to = MIN(slots->own_gain.from + blocks_share(slots, HANDOVER_SECONDS), 1);
    hand_over(slots, find_receiver(slots, requests->listener, wants_listener), at_once);
}

const struct room_slot *room_slots_find_room(const struct room_slots *slots, uint32_t id)
{
    for (const struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        if (slot->serial != 0 && slot->is_wanted && slot->request.id == id)
            return slot;
    }
    return NULL;
}

const struct room_slot *room_slots_find_serial(const struct room_slots *slots, uint32_t serial)
{
    for (uint32_t i = 0; serial != 0 && i < slots->count; i++) {
        if (slots->all[i].serial == serial)
            return &slots->all[i];
    }
    return NULL;
}

/* Rendering */

static void render_slot(struct room_slots *slots, struct room_slot *slot, struct room_block block,
                        struct mix_input *out)
{
    float step = blocks_share(slots, FADE_OUT_SECONDS);
    slot->fade = clampf(slot->fade + (slot->is_wanted ? step : -step), 0, 1);
    block.listener_share = slot->listener_share;
    block.own_gain = slots->own_gain;
    if (block_gain_is_silent(block.listener_share))
        block.arriving = NULL;
    block.path = slot->request.path;
    room_set_preset(&slot->room, &slot->request.preset);
    block.fade = sinf(slot->fade * (float)(PI / 2));
    room_render(&slot->room, &slots->context, &block, out);
}

void room_slots_render(struct room_slots *slots, const struct room_feed *feed, float headphones,
                       struct mix_input *out)
{
    const struct mix_format *format = &slots->context.format;
    struct room_block block = {room_feed_row(feed, format, LISTENER_ROW), .headphones = headphones};
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        block.own = room_feed_row(feed, format, room_slot_row(slots, slot));
        if (slot->serial != 0)
            render_slot(slots, slot, block, out);
    }
}

void room_slots_fade_out(struct room_slots *slots, const struct room_slots *successor,
                         const struct room_feed *feed, float headphones, struct mix_input *out)
{
    const struct mix_format *format = &slots->context.format;
    struct room_block block = {room_feed_row(feed, format, LISTENER_ROW), .headphones = headphones};
    bool is_silent = true;
    room_slots_assign(slots, &(struct room_requests){.listener = NO_ROOM}, false);
    for (struct room_slot *slot = slots->all; slot < slots->all + slots->count; slot++) {
        if (slot->serial == 0)
            continue;
        const struct room_slot *same_room = room_slots_find_room(successor, slot->request.id);
        block.own =
            same_room ? room_feed_row(feed, format, room_slot_row(successor, same_room)) : NULL;
        render_slot(slots, slot, block, out);
        is_silent = false;
    }
    slots->has_faded_out = is_silent;
}
