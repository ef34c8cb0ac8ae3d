#include "engine/plays/play.h"

void refresh_queues_init(struct refresh_queues *queues, struct arena *arena, uint32_t capacity)
{
    struct list *lists[] = {&queues->stale,    &queues->unranked,    &queues->nodes_changed,
                            &queues->watching, &queues->every_block, &queues->opening};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        list_init(lists[i]);
    heap_init(&queues->timers, arena, capacity);
    queues->turns = ARENA_NEW(arena, double, capacity);
    queues->round = queues->epoch = 1;
}

void refresh_queues_add(struct play *play)
{
    struct play_refresh *refresh = &play->refresh;
    list_init(&refresh->stale);
    list_init(&refresh->unranked);
    list_init(&refresh->nodes_changed);
    list_init(&refresh->watching);
    list_init(&refresh->opening);
    list_init(&refresh->every_block);
    refresh->turn = &play->plays->queues.turns[pool_index(&play->plays->pool, play)];
    play_note_turn(play);
    refresh->jumped_at = INT64_MIN / 2;
    refresh->seen = latest_stamp(&play->world->changes);
    if (play->emitter)
        play->emitter->invalidated_in = play->emitter->moved_in = 0;
}

void refresh_queues_remove(struct play *play)
{
    struct play_refresh *refresh = &play->refresh;
    list_remove(&refresh->stale);
    list_remove(&refresh->unranked);
    list_remove(&refresh->nodes_changed);
    list_remove(&refresh->watching);
    list_remove(&refresh->opening);
    list_remove(&refresh->every_block);
    *refresh->turn = NO_TURN;
    heap_remove(&play->plays->queues.timers, &refresh->timer);
}

void play_invalidate(struct play *play, enum stale_reason reason)
{
    struct refresh_queues *queues = &play->plays->queues;
    struct play_refresh *refresh = &play->refresh;
    if (reason == STALE_NODES) {
        list_append_once(&queues->nodes_changed, &refresh->nodes_changed);
        return;
    }
    list_append_once(&queues->stale, &refresh->stale);
    if (reason == STALE_VALUES || reason == STALE_JUMP)
        refresh->has_steady_values = false;
    if (reason == STALE_PLACEMENT || reason == STALE_JUMP) {
        refresh->has_jumped = true;
        queues->watchers_are_due |= refresh->watchers > 0;
        list_append_once(&queues->unranked, &refresh->unranked);
    }
}

/* A game may set an emitter many times in one block. Its plays need telling only once, until they
 * leave a queue or another play joins them. */
void emitter_invalidate_plays(struct refresh_queues *queues, struct emitter *emitter,
                              enum stale_reason reason)
{
    uint64_t *told_in = reason == STALE_PLACEMENT ? &emitter->moved_in : &emitter->invalidated_in;
    queues->watchers_are_due = true;
    if (*told_in == queues->epoch)
        return;
    *told_in = queues->epoch;
    LIST_EACH(struct play, play, &emitter->plays, on_emitter) {
        play->world->budget.walk_cost++;
        play_invalidate(play, reason);
    }
}

void play_note_turn(struct play *play)
{
    const struct play_refresh *refresh = &play->refresh;
    *refresh->turn = refresh->is_polled_every_block ? NO_TURN : play_heeds_listeners_from(play);
}

struct play *refresh_queues_take_unranked(struct refresh_queues *queues)
{
    if (list_is_empty(&queues->unranked))
        return NULL;
    struct play *play = CONTAINER_OF(queues->unranked.next, struct play, refresh.unranked);
    list_remove(&play->refresh.unranked);
    queues->epoch++;
    return play;
}

void refresh_queues_end_round(struct refresh_queues *queues)
{
    queues->round++;
    queues->epoch++;
}

void play_count_watcher(struct play *play, int change)
{
    play->refresh.watchers += change;
    if (play->refresh.watchers > 0)
        list_append_once(&play->plays->queues.watching, &play->refresh.watching);
    else
        list_remove(&play->refresh.watching);
}
