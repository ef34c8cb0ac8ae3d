/* The project's order of buses knows nothing of the ways that a reload is still fading out. Sound
 * sent to a bus that has already run would come a block late, with a click. Not for the audio
 * thread. */
#include <string.h>

#include "engine/state.h"

struct shuffle {
    struct buses *buses;
    bool *must_follow; /* by id */
    struct bus **followers;
};

static bool has_following_key(const struct shuffle *shuffle, const struct bus *bus)
{
    const struct channel_strip *strip = &bus->def->strip;
    for (uint32_t i = 0; i < strip->effect_count; i++) {
        uint32_t key = strip->effects[i].sidechain;
        if (key != NO_ID && shuffle->must_follow[key] && shuffle->buses->all[key].rank < bus->rank)
            return true;
    }
    return false;
}

/* Marks `target` and all that depend on it, as far as `source` in the order. */
static void mark_followers(struct shuffle *shuffle, const struct bus *source,
                           const struct bus *target)
{
    bool *marks = memset(shuffle->must_follow, 0, shuffle->buses->count * sizeof *marks);
    marks[target->def->id] = true;
    for (uint32_t rank = target->rank; rank <= source->rank; rank++) {
        const struct bus *bus = shuffle->buses->order[rank];
        marks[bus->def->id] |= has_following_key(shuffle, bus);
        if (!marks[bus->def->id])
            continue;
        marks[bus->def->parent] = true;
        for (uint32_t i = 0; i < bus->send_count; i++)
            marks[bus->sends[i].id] |= bus->sends[i].is_ordered;
    }
}

static void put(struct buses *buses, struct bus *bus, uint32_t rank)
{
    buses->order[rank] = bus;
    bus->rank = rank;
}

/* False if the target feeds the source. */
static bool run_after(struct shuffle *shuffle, const struct bus *source, const struct bus *target)
{
    if (target->rank > source->rank)
        return true;
    mark_followers(shuffle, source, target);
    if (shuffle->must_follow[source->def->id])
        return false;

    uint32_t next = target->rank, last = source->rank, count = 0;
    for (uint32_t rank = next; rank <= last; rank++) {
        struct bus *bus = shuffle->buses->order[rank];
        if (shuffle->must_follow[bus->def->id])
            shuffle->followers[count++] = bus;
        else
            put(shuffle->buses, bus, next++);
    }
    for (uint32_t i = 0; i < count; i++)
        put(shuffle->buses, shuffle->followers[i], next++);
    return true;
}

static void connect_sends(struct shuffle *shuffle, uint32_t youngest, uint32_t oldest)
{
    struct buses *buses = shuffle->buses;
    for (struct bus *bus = buses->all; bus < buses->all + buses->count; bus++) {
        for (struct send *send = bus->sends; send < bus->sends + bus->send_count; send++) {
            if (send->age >= youngest && send->age <= oldest)
                send->is_ordered = run_after(shuffle, bus, send->to);
        }
    }
}

/* The older ones have nearly always died away, so they give way to the latest. */
void buses_make_way(struct engine *engine)
{
    struct buses *buses = &engine->buses;
    struct shuffle shuffle = {buses, ARENA_NEW(&engine->arena, bool, buses->count),
                              ARENA_NEW(&engine->arena, struct bus *, buses->count)};
    connect_sends(&shuffle, 1, 1);
    connect_sends(&shuffle, 2, UINT32_MAX);
}
