#include "engine/admission.h"

#include <string.h>

#include "engine/estimate.h"
#include "engine/state.h"

#define BENEFIT_OF_DOUBT 1.01f /* for an estimate, so that its rounding breaks no tie */

enum { AGE_BITS = 39 };

void admission_init(struct engine *engine)
{
    heap_init(&engine->admission.victims, &engine->arena, engine->plays.pool.capacity);
}

/* The top 23 bits of a float that is not negative, which keep its order. */
static int64_t order_of(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 8;
}

/* The least goes first: one whose fade nobody will miss, then by the rule, then the oldest. */
static int64_t standing(const struct play *play, enum steal rule)
{
    int64_t merit = 0;
    if (play_is_stopping(play) && !play->granted)
        merit = -1;
    else if (rule == STEAL_QUIETEST)
        merit = order_of(play->importance);
    else if (rule == STEAL_FURTHEST)
        merit = order_of(INFINITY) - order_of(play->distance);
    else if (rule == STEAL_LOWEST_PRIORITY)
        merit = play->event->priority;
    return merit * (INT64_C(1) << AGE_BITS) + (int64_t)(play->serial % (UINT64_C(1) << AGE_BITS));
}

static void steal(struct play *play)
{
    play->engine->admission.stolen += !play_is_stopping(play);
    play_steal(play);
}

bool admission_minds_distance(const struct play *play)
{
    return play->model->settings.steal == STEAL_FURTHEST ||
           play->event->limit.steal == STEAL_FURTHEST;
}

static void appraise(struct play *play, float benefit)
{
    struct estimate estimate = estimate_of(play);
    play->engine->glances += play->admitted ? VISIT : 0;
    play->distance = estimate.distance;
    ranking_update(play, play->wanted, estimate.gain * play_weight(play) * benefit);
    admission_update(play);
}

/* Messages act in order, so a victim is chosen by what has been set, heard yet or not. */
static void settle_doubts(struct engine *engine, enum steal rule)
{
    if (rule != STEAL_QUIETEST && rule != STEAL_FURTHEST)
        return;
    LIST_EACH(struct play, play, &engine->refresh.in_doubt, in_doubt) {
        list_remove(&play->in_doubt);
        if (play->admitted && !play_is_stopping(play))
            appraise(play, 1);
    }
}

/* The pool */

static uint32_t pool_size(const struct engine *engine)
{
    return engine->model->settings.real_voices + engine->model->settings.virtual_voices;
}

void admission_update(struct play *play)
{
    struct engine *engine = play->engine;
    if (!engine->admission.ordering || !play->event->stealable || !play->admitted)
        return;
    int64_t key = standing(play, engine->model->settings.steal);
    if (!play->victim.index || key != play->victim.key)
        heap_put(&engine->admission.victims, &play->victim, key);
}

static struct play *first_victim(struct engine *engine)
{
    struct admission *admission = &engine->admission;
    settle_doubts(engine, engine->model->settings.steal);
    if (!admission->ordering) {
        admission->ordering = true;
        LIST_EACH(struct play, play, &engine->plays.all, all)
            admission_update(play);
    }
    struct heap_entry *first = heap_first(&admission->victims);
    return first ? CONTAINER_OF(first, struct play, victim) : NULL;
}

void admission_claim(struct play *play, int voices)
{
    if (!play->admitted)
        return;
    play->engine->plays.claimed += voices;
    play->engine->admission.unstealable += play->event->stealable ? 0 : voices;
}

bool admission_allows_clip(const struct play *play)
{
    return play->event->stealable || play->engine->admission.unstealable <= pool_size(play->engine);
}

void admission_keep_to_pool(struct engine *engine)
{
    struct play *victim = NULL;
    while (engine->plays.claimed > pool_size(engine) && (victim = first_victim(engine)))
        steal(victim);

    struct admission *admission = &engine->admission;
    if (admission->ordering && engine->plays.claimed < pool_size(engine) / 2) {
        admission->ordering = false;
        while (admission->victims.count)
            heap_remove(&admission->victims, admission->victims.entries[admission->victims.count]);
    }
}

/* An event's limits */

struct census {
    uint32_t count;
    struct play *victim;
};

static void count_in(struct census *census, struct play *other, const struct play *play)
{
    enum steal rule = play->event->limit.steal;
    play->engine->glances++;
    if (!other->counted || other->event->id != play->event->id)
        return;
    census->count++;
    if (!census->victim || standing(other, rule) < standing(census->victim, rule))
        census->victim = other;
}

static struct census on_same_emitter(const struct play *play)
{
    struct census census = {0};
    if (play->emitter) {
        LIST_EACH(struct play, other, &play->emitter->plays, on_emitter)
            count_in(&census, other, play);
        return census;
    }
    LIST_EACH(struct play, other, &play->engine->plays.events[play->event->id].plays, of_event) {
        if (!other->emitter)
            count_in(&census, other, play);
        else
            play->engine->glances++;
    }
    return census;
}

static struct play *victim_of_event(const struct play *play)
{
    struct census census = {0};
    enum steal rule = play->event->limit.steal;
    LIST_EACH(struct play, other, &play->engine->plays.events[play->event->id].plays, of_event) {
        count_in(&census, other, play);
        if (census.victim && rule != STEAL_QUIETEST && rule != STEAL_FURTHEST)
            break; /* they are in order of age, and share one priority */
    }
    return census.victim;
}

/* False if a limit is reached and nothing may be stolen. One victim always makes enough room. */
static bool keep_to_limits(const struct play *play, struct play **victim)
{
    const struct event_def *event = play->event;
    bool may_steal = event->stealable && event->limit.steal != STEAL_NONE;
    struct census near = {0};
    settle_doubts(play->engine, event->limit.steal);
    if (event->limit.per_emitter != UINT32_MAX)
        near = on_same_emitter(play);
    bool crowded = near.count >= event->limit.per_emitter;
    if (!crowded && play->engine->plays.events[event->id].counted < event->limit.plays)
        return true;
    *victim = !may_steal ? NULL : crowded ? near.victim : victim_of_event(play);
    return *victim != NULL;
}

static bool find_room_in_pool(struct play *play, struct play **victim)
{
    struct engine *engine = play->engine;
    enum steal rule = engine->model->settings.steal;
    if (*victim || engine->plays.claimed < pool_size(engine))
        return true;
    if (engine->admission.unstealable >= pool_size(engine))
        return false;
    *victim = first_victim(engine);
    return *victim && (!play->event->stealable || standing(*victim, rule) < standing(play, rule));
}

enum drop_reason admission_judge(struct play *play)
{
    struct engine *engine = play->engine;
    const struct event_def *event = play->event;
    struct memory *memory =
        event->cooldown > 0 ? history_recall(play, HISTORY_OF_EVENT + event->id) : NULL;
    struct play *victim = NULL;
    if (bus_is_paused(play->bus) && !event->endless && !event->persistent)
        return DROP_PAUSED;
    if (memory && engine->now < memory->at)
        return DROP_COOLDOWN;
    if (!keep_to_limits(play, &victim))
        return DROP_LIMIT;
    appraise(play, BENEFIT_OF_DOUBT);
    if (!find_room_in_pool(play, &victim))
        return DROP_POOL;

    if (victim)
        steal(victim);
    if (memory)
        memory->at = engine->now + engine_frames(engine, event->cooldown);
    play->admitted = play->counted = true;
    admission_claim(play, 1);
    engine->plays.events[event->id].counted++;
    admission_update(play);
    return DROP_NONE;
}

void admission_retire(struct play *play)
{
    play->engine->plays.events[play->event->id].counted -= play->counted;
    play->counted = false;
    admission_update(play);
}

void admission_remove(struct play *play)
{
    struct engine *engine = play->engine;
    admission_claim(play, -(int)MAX(play->clips, 1));
    play->admitted = false;
    admission_retire(play);
    heap_remove(&engine->admission.victims, &play->victim);
}
