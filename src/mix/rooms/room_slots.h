/* A fixed number of slots, in which rooms ring. The owner says in each block which rooms should,
 * and they come and go without a click. Slots are reference-counted, so that tails outlast a
 * reload. */
#pragma once

#include "mix/rooms/room.h"
#include "mix/rooms/room_feed.h"

#define NO_ROOM UINT32_MAX

/* What the slots must be able to do. */
struct room_slots_spec {
    uint32_t max_rooms; /* So many rooms ring at once, not counting those that fade out. */
    const struct impulse *const *impulses;
    uint32_t impulse_count;
};

struct room_request {
    uint32_t id;
    struct room_preset preset;
    struct room_path path;
};

struct room_requests {
    const struct room_request *rooms;
    uint32_t count;
    uint32_t listener; /* This is the id of the listener's room, which need not be among them. */
};

struct room_slot {
    struct room room;
    struct room_request request;
    uint32_t serial; /* Each use of a slot has its own serial. A free slot has 0. */
    bool is_wanted;
    float fade;
    struct block_gain listener_share;
};

struct room_slots {
    _Atomic uint32_t references;
    _Atomic bool has_faded_out; /* Other slots have replaced these, which are now silent. */
    struct arena arena;
    struct room_slots_spec spec; /* The slots hold a reference to each impulse. */
    const struct convolution_response **responses;
    struct room_context context;
    struct room_slot *all;
    uint32_t count, serials;
    struct block_gain own_gain; /* New slots fade in the sends that were going to former ones. */
};

/* These four are not for the audio thread. The first returns NULL if memory runs out. */
struct room_slots *room_slots_create(const struct room_slots_spec *spec,
                                     const struct mix_format *format);
bool room_slots_suit(const struct room_slots *slots, const struct room_slots_spec *spec);
struct room_slots *room_slots_retain(struct room_slots *slots);
/* NULL is ignored. */
void room_slots_release(struct room_slots *slots);

/* Gives the rooms their slots for this block, as far as there are any. After silence nothing needs
 * to fade, so `at_once` may be true. */
void room_slots_assign(struct room_slots *slots, const struct room_requests *requests,
                       bool at_once);

/* Return the slot in which a room is wanted, and the slot that has a serial, or else NULL. */
const struct room_slot *room_slots_find_room(const struct room_slots *slots, uint32_t id);
const struct room_slot *room_slots_find_serial(const struct room_slots *slots, uint32_t serial);

static inline uint32_t room_slot_row(const struct room_slots *slots, const struct room_slot *slot)
{
    return FIRST_SLOT_ROW + (uint32_t)(slot - slots->all);
}

/* Headphones have that share of the output by the end of the block. */
void room_slots_render(struct room_slots *slots, const struct room_feed *feed, float headphones,
                       struct mix_input *out);

/* Stands in for assigning and rendering, once other slots have replaced these. */
void room_slots_fade_out(struct room_slots *slots, const struct room_slots *successor,
                         const struct room_feed *feed, float headphones, struct mix_input *out);
