#include "engine/update/cache_prefetch.h"

#include "dsp/simd/inline.h"
#include "engine/nodes/node.h"

enum { LINE_BYTES = 64 };

/* Fetches an object's bytes from `first` up to `end`. This must be inlined, since GCC drops a call
 * to a function that only prefetches. */
INLINE void fetch(const void *object, size_t first, size_t end)
{
    if (!object)
        return;
#pragma GCC unroll 32
    for (size_t at = first; at < end; at += LINE_BYTES)
        __builtin_prefetch((const char *)object + at);
    __builtin_prefetch((const char *)object + end - 1);
}

static const struct play *play_at(const struct list *link, size_t offset)
{
    return (const void *)((const char *)link - offset);
}

static const struct node *first_copy(const struct play *play)
{
    return play->top ? play->top->first_child : NULL;
}

static const struct voice *first_voice(const struct play *play)
{
    const struct node *copy = first_copy(play);
    return copy && node_is_sounding(copy) ? copy->player.voice : NULL;
}

/* Each of these stages follows only pointers that the one before it has fetched. */

INLINE void fetch_play(const struct play *play)
{
    fetch(play, 0, offsetof(struct play, source.choice.from));
    fetch(play, offsetof(struct play_tree, timebase), offsetof(struct play_tree, cursor));
}

INLINE void fetch_top(const struct play *play)
{
    fetch(play->top, 0, offsetof(struct node, pass));
    fetch(play->emitter, offsetof(struct emitter, vectors), offsetof(struct emitter, volume));
    fetch(play->rank.candidate, 0, sizeof(struct candidate));
}

INLINE void fetch_copy(const struct play *play)
{
    const struct node *copy = first_copy(play);
    fetch(copy, 0, offsetof(struct node, drawn.delay));
    fetch(copy, offsetof(struct node, player), offsetof(struct node, player.submix_gains.rooms));
}

INLINE void fetch_voice(const struct play *play)
{
    const struct voice *voice = first_voice(play);
    fetch(voice, 0, offsetof(struct voice, destinations));
    fetch(voice, offsetof(struct voice, params), offsetof(struct voice, among_released));
}

INLINE void fetch_lane(const struct play *play)
{
    const struct voice *voice = first_voice(play);
    fetch(voice ? voice->lanes : NULL, 0, offsetof(struct lane, room_lowpass));
}

void prefetch_next_plays(const struct list *list, const struct list *link, size_t offset)
{
    if ((link = link->next) == list)
        return;
    fetch_lane(play_at(link, offset));
    if ((link = link->next) == list)
        return;
    fetch_voice(play_at(link, offset));
    if ((link = link->next) == list)
        return;
    fetch_copy(play_at(link, offset));
    if ((link = link->next) == list)
        return;
    fetch_top(play_at(link, offset));
    if ((link = link->next) != list && (link = link->next) != list)
        fetch_play(play_at(link, offset));
}

void prefetch_plays_in_pool(const struct plays *plays, uint32_t index, enum play_use use)
{
    enum { STEP = 3 };
    if (index + 3 * STEP >= plays->pool.touched)
        return;
    const struct play *near = pool_item(&plays->pool, index + STEP);
    const struct play *middle = pool_item(&plays->pool, index + 2 * STEP);
    const struct play *far = pool_item(&plays->pool, index + 3 * STEP);
    if (use == USE_VERSION) {
        fetch(far, 0, offsetof(struct play, bus));
    } else if (use == USE_DEFINITIONS) {
        fetch(far, 0, offsetof(struct play, refresh));
        fetch(far, offsetof(struct play, refresh.every_block), offsetof(struct play, settings));
        fetch(far, offsetof(struct play, claim), offsetof(struct play, source.position));
        fetch(middle->top, 0, offsetof(struct node, next_sibling));
        fetch(first_copy(near), 0, offsetof(struct node, drawn.delay));
    } else {
        fetch_play(far);
        fetch_top(middle);
        fetch_copy(near);
    }
}
