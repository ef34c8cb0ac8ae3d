#include "base/names.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"

/* Returns the slot that holds the name, or the empty slot where it belongs. */
static uint32_t *slot_of(const struct names *names, const char *text, size_t length)
{
    for (uint64_t at = text_hash(text, length);; at++) {
        uint32_t *slot = &names->slots[at & (names->slot_count - 1)];
        if (*slot == 0 || text_equals(names->texts[*slot - 1], text, length))
            return slot;
    }
}

static bool grow(struct names *names, struct arena *arena)
{
    struct names grown = {.count = names->count};
    grown.slot_count = names->slot_count ? 2 * names->slot_count : 16;
    grown.slots = ARENA_NEW(arena, uint32_t, grown.slot_count);
    grown.texts = ARENA_NEW(arena, const char *, grown.slot_count / 2);
    if (!grown.slots || !grown.texts)
        return false;
    for (uint32_t id = 0; id < names->count; id++) {
        grown.texts[id] = names->texts[id];
        *slot_of(&grown, grown.texts[id], strlen(grown.texts[id])) = id + 1;
    }
    *names = grown;
    return true;
}

uint32_t names_intern(struct names *names, struct arena *arena, const char *text)
{
    size_t length = strlen(text);
    uint32_t id = names_find(names, text, length);
    if (id != NO_ID)
        return id;
    if (names->count == names->slot_count / 2 && !grow(names, arena))
        return NO_ID;
    const char *copy = arena_text(arena, text, length);
    if (!copy)
        return NO_ID;
    names->texts[names->count] = copy;
    *slot_of(names, text, length) = ++names->count;
    return names->count - 1;
}

uint32_t names_find(const struct names *names, const char *text, size_t length)
{
    return names->slot_count ? *slot_of(names, text, length) - 1 : NO_ID;
}
