#include "engine/playback/admission.h"

#include "engine/nodes/fades.h"
#include "engine/playback/estimate.h"
#include "engine/playback/transport.h"

/* A new play's estimate is raised by this, so that rounding cannot make it lose to an equal. */
#define NEW_PLAY_BIAS 1.01f

static bool needs_estimates(enum steal rule)
{
    return rule == STEAL_QUIETEST || rule == STEAL_FURTHEST;
}

static void rank_by_estimate(struct play *play, float bias)
{
    struct estimate estimate = play_estimate(play);
    play->world->budget.walk_cost += play->claim.is_admitted ? VISIT_COST : 0;
    voice_claim_set_distance(&play->claim, estimate.distance);
    ranking_update(play, play->rank.wanted, play_importance(play, estimate.gain) * bias);
    voice_pool_reorder(play);
}

/* Estimates the changed plays again, so that a victim is chosen by the latest values even before
 * those are heard. */
static void rank_changed_plays(struct plays *plays, enum steal rule)
{
    if (!needs_estimates(rule))
        return;
    for (struct play *play; (play = refresh_queues_take_unranked(&plays->queues));) {
        if (play->claim.is_admitted && !play->is_stopping)
            rank_by_estimate(play, 1);
    }
}

/* The pool */

static struct play *first_victim(struct plays *plays)
{
    rank_changed_plays(plays, plays->world->model->settings.steal);
    return voice_pool_first_victim(plays);
}

void admission_enforce_pool(struct plays *plays)
{
    struct play *victim = NULL;
    while (plays->voice_pool.claimed > voice_pool_size(plays) && (victim = first_victim(plays)))
        play_steal(victim);
    voice_pool_drop_victim_heap(plays);
}

static bool find_room_in_pool(struct play *play, struct play **victim)
{
    struct plays *plays = play->plays;
    enum steal rule = play->world->model->settings.steal;
    if (*victim || plays->voice_pool.claimed < voice_pool_size(plays))
        return true;
    if (plays->voice_pool.unstealable >= voice_pool_size(plays))
        return false;
    *victim = first_victim(plays);
    return *victim && (!play->event->stealable || steal_key(*victim, rule) < steal_key(play, rule));
}

/* An interruption never fails for want of room. The interrupted play gives up its own voices,
 * unless it has a release to be heard and the rule of stealing chooses a play that is virtual. */
static void find_room_beside(struct play *play, struct play *interrupted, struct play **victim)
{
    if (*victim || play->plays->voice_pool.claimed < voice_pool_size(play->plays))
        return;
    bool is_heard = interrupted->rank.is_granted && !interrupted->clock.is_paused;
    bool has_other =
        is_heard && node_has_release_within(interrupted->top) && find_room_in_pool(play, victim);
    if (!has_other || !*victim || (*victim)->rank.is_granted)
        *victim = interrupted;
}

/* An event's limits */

/* The plays that count against a limit. */
struct rivals {
    uint32_t count;
    struct play *victim;
    const struct play *interrupted; /* This play is about to make way, so it does not count. */
};

static void consider(struct rivals *rivals, struct play *other, const struct play *play)
{
    enum steal rule = play->event->limit.steal;
    play->world->budget.walk_cost++;
    if (!other->claim.is_counted || other->event->id != play->event->id ||
        other == rivals->interrupted)
        return;
    rivals->count++;
    if (!rivals->victim || steal_key(other, rule) < steal_key(rivals->victim, rule))
        rivals->victim = other;
}

static const struct event_state *event_state_of(const struct play *play)
{
    return &play->plays->events[play->event->id];
}

/* The plays that have no emitter count as sharing one. */
static struct rivals rivals_on_emitter(const struct play *play, const struct play *interrupted)
{
    struct rivals rivals = {.interrupted = interrupted};
    if (play->emitter) {
        LIST_EACH(struct play, other, &play->emitter->plays, on_emitter)
            consider(&rivals, other, play);
        return rivals;
    }
    LIST_EACH(struct play, other, &event_state_of(play)->plays, of_event) {
        if (!other->emitter)
            consider(&rivals, other, play);
        else
            play->world->budget.walk_cost++;
    }
    return rivals;
}

static struct play *victim_of_event(const struct play *play, const struct play *interrupted)
{
    struct rivals rivals = {.interrupted = interrupted};
    LIST_EACH(struct play, other, &event_state_of(play)->plays, of_event) {
        consider(&rivals, other, play);
        if (rivals.victim && play->event->limit.steal == STEAL_OLDEST)
            break; /* The plays are in order of age. */
    }
    return rivals.victim;
}

/* Returns false if a limit is reached and nothing may be stolen. One victim is always enough. */
static bool find_room_in_limits(const struct play *play, const struct play *interrupted,
                                struct play **victim)
{
    const struct event_def *event = play->event;
    struct rivals on_emitter = {0};
    rank_changed_plays(play->plays, event->limit.steal);
    if (event->limit.per_emitter != UINT32_MAX)
        on_emitter = rivals_on_emitter(play, interrupted);
    bool is_emitter_full = on_emitter.count >= event->limit.per_emitter;
    uint32_t counted =
        event_state_of(play)->counted - (interrupted && interrupted->event->id == event->id);
    if (!is_emitter_full && counted < event->limit.plays)
        return true;
    if (event->stealable && event->limit.steal != STEAL_NONE)
        *victim = is_emitter_full ? on_emitter.victim : victim_of_event(play, interrupted);
    return *victim != NULL;
}

/* Starting */

static enum drop_reason make_room(struct play *play, struct group_verdict verdict)
{
    struct play *victim = NULL;
    if (!find_room_in_limits(play, verdict.interrupted, &victim))
        return DROP_LIMIT;
    rank_by_estimate(play, NEW_PLAY_BIAS);
    if (verdict.interrupted)
        find_room_beside(play, verdict.interrupted, &victim);
    else if (!find_room_in_pool(play, &victim))
        return DROP_POOL;
    group_take_place(play);
    if (verdict.replaced)
        group_leave_without_gap(verdict.replaced);
    if (verdict.interrupted)
        play_interrupt(verdict.interrupted);
    if (victim)
        play_steal(victim);
    voice_pool_add(play);
    return DROP_NONE;
}

enum drop_reason admission_judge_queued(struct play *play)
{
    return make_room(play, (struct group_verdict){GROUP_HAS_PLACE, .interrupted = NULL});
}

/* Posts */

static bool may_take_name(const struct play *play)
{
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old)) {
        if (!old->is_stopping && !old->event->stealable && old->event->id != play->event->id &&
            play_priority(old) > play_priority(play))
            return false;
    }
    return true;
}

/* A queued play that has lost its name must not start in the meantime. */
static void stop_queued_predecessors(const struct play *play)
{
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old)) {
        if (old->membership.is_queued)
            play_stop(old);
    }
}

static enum drop_reason start_or_queue(struct play *play)
{
    struct group_verdict verdict = group_judge(play);
    if (verdict.outcome == GROUP_HAS_PLACE)
        return make_room(play, verdict);
    if (verdict.outcome == GROUP_IS_FULL)
        return DROP_LIMIT;
    group_enqueue(play);
    play_parameters_update(play); /* The play reads ahead by its labels while it waits. */
    return DROP_NONE;
}

enum drop_reason admission_judge(struct play *play)
{
    const struct event_def *event = play->event;
    int64_t now = play->world->clock.now;
    struct history_entry *cooldown =
        event->cooldown > 0
            ? history_find(&play->plays->history, play->emitter, HISTORY_OF_EVENT + event->id)
            : NULL;
    if (bus_is_paused(play->bus) && !event->endless && !event->persistent)
        return DROP_PAUSED;
    if (cooldown && now < cooldown->frame)
        return DROP_COOLDOWN;
    enum drop_reason reason = may_take_name(play) ? start_or_queue(play) : DROP_LIMIT;
    if (reason != DROP_NONE)
        return reason;
    if (cooldown)
        cooldown->frame = now + play_frames(play, event->cooldown);
    stop_queued_predecessors(play);
    return DROP_NONE;
}
