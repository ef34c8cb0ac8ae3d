#include "base/names.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#include "base/text.h"

enum { FIRST_SLOT_COUNT = 16 };

struct name_slots {
    uint32_t taken;         /* The copy that has this many names is the one that may add more. */
    _Atomic uint32_t ids[]; /* Each slot of this open-addressed table holds an id plus 1, or 0. */
};

/* Returns the name's id, or NO_ID. `slot` is where the name is, or belongs. An id that a later copy
 * has added counts as an empty slot. */
static uint32_t search(const struct names *names, const char *text, size_t length,
                       _Atomic uint32_t **slot)
{
    for (uint64_t at = text_hash(text, length);; at++) {
        *slot = &names->slots->ids[at & (names->slot_count - 1)];
        uint32_t id = atomic_load_explicit(*slot, memory_order_relaxed) - 1;
        if (id >= names->count)
            return NO_ID;
        if (text_equals(names->texts[id], text, length))
            return id;
    }
}

static void append(struct names *names, const char *text)
{
    _Atomic uint32_t *slot = NULL;
    search(names, text, strlen(text), &slot);
    names->texts[names->count++] = text;
    names->slots->taken = names->count;
    atomic_store_explicit(slot, names->count, memory_order_relaxed);
}

static bool rebuild(struct names *names, struct arena *arena, uint32_t slot_count)
{
    struct names own = {ARENA_NEW(arena, const char *, slot_count / 2), .slot_count = slot_count};
    own.slots = arena_alloc(arena, 1, sizeof *own.slots + slot_count * sizeof *own.slots->ids);
    if (!own.slots || !own.texts)
        return false;
    for (uint32_t id = 0; id < names->count; id++)
        append(&own, names->texts[id]);
    *names = own;
    return true;
}

static bool make_room(struct names *names, struct arena *arena)
{
    if (names->count == names->slot_count / 2)
        return rebuild(names, arena, names->slot_count ? 2 * names->slot_count : FIRST_SLOT_COUNT);
    return names->slots->taken == names->count || rebuild(names, arena, names->slot_count);
}

bool names_reserve(struct names *names, struct arena *arena, uint32_t count)
{
    uint32_t slot_count = FIRST_SLOT_COUNT;
    while (slot_count / 2 < count)
        slot_count *= 2;
    return slot_count <= names->slot_count || rebuild(names, arena, slot_count);
}

uint32_t names_intern(struct names *names, struct arena *arena, const char *text)
{
    size_t length = strlen(text);
    uint32_t id = names_find(names, text, length);
    if (id != NO_ID)
        return id;
    const char *copy = make_room(names, arena) ? arena_text(arena, text, length) : NULL;
    if (!copy)
        return NO_ID;
    append(names, copy);
    return names->count - 1;
}

uint32_t names_find(const struct names *names, const char *text, size_t length)
{
    _Atomic uint32_t *slot = NULL;
    return names->slot_count ? search(names, text, length, &slot) : NO_ID;
}
