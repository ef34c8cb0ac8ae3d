#include "engine/update/cache_prefetch.h"

#include "engine/nodes/node.h"

enum { LINE_BYTES = 64 };

/* Fetches an object's bytes from `first` up to `end`. This must be inlined, since GCC drops a call
 * to a function that only prefetches. */
__attribute__((always_inline)) static inline void fetch(const void *object, size_t first,
                                                        size_t end)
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

/* Each step follows only pointers that the previous call has fetched. */
void prefetch_next_plays(const struct list *list, const struct list *link, size_t offset)
{
    if ((link = link->next) == list)
        return;
    const struct voice *voice = first_voice(play_at(link, offset));
    fetch(voice ? voice->lanes : NULL, 0, offsetof(struct lane, room_lowpass));
    if ((link = link->next) == list)
        return;
    voice = first_voice(play_at(link, offset));
    fetch(voice, 0, offsetof(struct voice, destinations));
    fetch(voice, offsetof(struct voice, params), offsetof(struct voice, among_released));
    if ((link = link->next) == list)
        return;
    const struct node *copy = first_copy(play_at(link, offset));
    fetch(copy, 0, offsetof(struct node, pass));
    fetch(copy, offsetof(struct node, player), offsetof(struct node, player.submix_gains.rooms));
    if ((link = link->next) == list)
        return;
    const struct play *play = play_at(link, offset);
    fetch(play->top, 0, offsetof(struct node, pass));
    fetch(play->emitter, offsetof(struct emitter, vectors), offsetof(struct emitter, volume));
    fetch(play->rank.candidate, 0, sizeof(struct candidate));
    if ((link = link->next) == list || (link = link->next) == list)
        return;
    fetch(play_at(link, offset), 0, offsetof(struct play, source.choice.from));
    fetch(play_at(link, offset), offsetof(struct play_tree, timebase),
          offsetof(struct play_tree, cursor));
}
