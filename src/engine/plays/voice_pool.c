#include <string.h>

#include "engine/plays/play.h"

/* The low bits of a steal key hold the play's serial, so that the oldest of equals goes first. */
enum { SERIAL_BITS = 39 };

void voice_pool_init(struct voice_pool *pool, struct arena *arena, uint32_t plays)
{
    heap_init(&pool->victims, arena, plays);
}

uint32_t voice_pool_size(const struct plays *plays)
{
    const struct settings *settings = &plays->world->model->settings;
    return settings->real_voices + settings->virtual_voices;
}

/* Counting */

static int voices_of(const struct play *play)
{
    return (int)MAX(play->claim.clips, 1);
}

static void claim_voices(struct play *play, int voices)
{
    struct voice_pool *pool = &play->plays->voice_pool;
    if (!play->claim.is_admitted)
        return;
    pool->claimed += voices;
    pool->unstealable += play->event->stealable ? 0 : voices;
}

void voice_pool_add(struct play *play)
{
    play->claim.is_admitted = play->claim.is_counted = true;
    claim_voices(play, 1);
    play->plays->events[play->event->id].counted++;
    voice_pool_reorder(play);
}

void voice_pool_note_stopping(struct play *play)
{
    play->plays->events[play->event->id].counted -= play->claim.is_counted;
    play->claim.is_counted = false;
    voice_pool_reorder(play);
}

void voice_pool_remove(struct play *play)
{
    claim_voices(play, -voices_of(play));
    play->claim.is_admitted = false;
    voice_pool_note_stopping(play);
    heap_remove(&play->plays->voice_pool.victims, &play->claim.victim);
}

void voice_pool_note_stolen(struct play *play)
{
    if (play->is_stopping)
        return;
    play->claim.was_stolen = true;
    play->plays->voice_pool.stolen++;
}

void voice_pool_count_clip(struct play *play, int change, bool loops)
{
    int before = voices_of(play);
    play->claim.clips += change;
    claim_voices(play, voices_of(play) - before);
    play->plays->voice_pool.loops += loops ? change : 0;
}

bool voice_pool_allows_clip(const struct play *play)
{
    return play->event->stealable ||
           play->plays->voice_pool.unstealable <= voice_pool_size(play->plays);
}

/* Voices are counted by whether they can be stolen, which the new event may change. */
void voice_pool_before_redefining(struct play *play, const struct event_def *event)
{
    if (!event->stealable)
        heap_remove(&play->plays->voice_pool.victims, &play->claim.victim);
    claim_voices(play, -voices_of(play));
}

void voice_pool_after_redefining(struct play *play)
{
    claim_voices(play, voices_of(play));
}

/* Victims */

/* Returns the top 23 bits of a float that is not negative, which keep its order. */
static int64_t order_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 8;
}

int64_t steal_key(const struct play *play, enum steal rule)
{
    int64_t worth = 0;
    if (play->is_stopping && !play->rank.is_granted)
        worth = -1; /* Nobody will miss a fade that is not heard. */
    else if (rule == STEAL_QUIETEST)
        worth = order_of(play->rank.importance);
    else if (rule == STEAL_FURTHEST)
        worth = order_of(INFINITY) - order_of(play->claim.distance);
    else if (rule == STEAL_LOWEST_PRIORITY)
        worth = play_priority(play);
    return worth * (INT64_C(1) << SERIAL_BITS) +
           (int64_t)(play->serial % (UINT64_C(1) << SERIAL_BITS));
}

bool steal_depends_on_distance(const struct play *play)
{
    return play->version->model->settings.steal == STEAL_FURTHEST ||
           play->event->limit.steal == STEAL_FURTHEST;
}

void voice_pool_reorder(struct play *play)
{
    struct voice_pool *pool = &play->plays->voice_pool;
    struct voice_claim *claim = &play->claim;
    if (!pool->keeps_victims || !play->event->stealable || !claim->is_admitted)
        return;
    int64_t key = steal_key(play, play->world->model->settings.steal);
    if (!claim->victim.index || key != claim->victim.key)
        heap_put(&pool->victims, &claim->victim, key);
}

struct play *voice_pool_first_victim(struct plays *plays)
{
    struct voice_pool *pool = &plays->voice_pool;
    if (!pool->keeps_victims) {
        pool->keeps_victims = true;
        LIST_EACH(struct play, play, &plays->all, among_all)
            voice_pool_reorder(play);
    }
    struct heap_entry *first = heap_first(&pool->victims);
    return first ? CONTAINER_OF(first, struct play, claim.victim) : NULL;
}

void voice_pool_drop_victim_heap(struct plays *plays)
{
    struct voice_pool *pool = &plays->voice_pool;
    if (!pool->keeps_victims || pool->claimed >= voice_pool_size(plays) / 2)
        return;
    pool->keeps_victims = false;
    while (pool->victims.count)
        heap_remove(&pool->victims, pool->victims.entries[pool->victims.count]);
}
