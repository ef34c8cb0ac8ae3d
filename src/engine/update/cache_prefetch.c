#include "engine/update/cache_prefetch.h"

#include "engine/nodes/node.h"

enum { LINE_BYTES = 64 };

/* This must be inlined, since GCC drops a call to a function that only prefetches. */
__attribute__((always_inline)) static inline void fetch(const void *object, size_t bytes)
{
    if (!object)
        return;
#pragma GCC unroll 32
    for (size_t at = 0; at < bytes; at += LINE_BYTES)
        __builtin_prefetch((const char *)object + at);
}

static const struct play *play_at(const struct list *link, size_t offset)
{
    return (const void *)((const char *)link - offset);
}

static const struct node *first_copy(const struct play *play)
{
    return play->top ? play->top->first_child : NULL;
}

/* Each step follows only pointers that the previous call has fetched. */
void prefetch_next_plays(const struct list *list, const struct list *link, size_t offset)
{
    const struct node *copy = first_copy(play_at(link, offset));
    if (copy && node_is_sounding(copy))
        fetch(copy->player.voice, sizeof(struct voice));
    if ((link = link->next) == list)
        return;
    fetch(first_copy(play_at(link, offset)), sizeof(struct node));
    if ((link = link->next) == list)
        return;
    fetch(play_at(link, offset)->top, offsetof(struct node, wake_at));
    fetch(play_at(link, offset)->emitter, sizeof(struct emitter));
    if ((link = link->next) != list)
        fetch(play_at(link, offset), offsetof(struct play_tree, grid));
}
