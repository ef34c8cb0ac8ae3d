#include "engine/plays/groups.h"

#include <math.h>

#include "engine/plays/play.h"

/* Lines may be very short, so this many plays beyond the next ones count as near the front. */
enum { NEAR_FRONT = 2 };

struct gap {
    struct heap_entry timer;
    struct group *group;
};

/* A reload may remove a group while plays are still in it. */
static const struct group_def *rules_of(const struct groups *groups, uint32_t id)
{
    static const struct group_def unlimited = {.plays = UINT32_MAX, .expire = INFINITY};
    const struct group_def *def = model_definition(groups->world->model, NAMES_GROUP, id);
    return def ? def : &unlimited;
}

void groups_init(struct groups *groups, struct arena *arena, struct world *world, uint32_t plays)
{
    groups->world = world;
    pool_init(&groups->gap_pool, arena, plays, sizeof(struct gap));
    pool_init(&groups->pool, arena, 2 * plays, sizeof(struct group));
    table_init(&groups->table, arena, plays / 4);
    heap_init(&groups->gaps, arena, plays);
    list_init(&groups->all);
    list_init(&groups->due);
}

/* Finding and freeing */

/* The plays that have no emitter count as sharing one. */
static uint64_t key_of(const struct play *play)
{
    uint32_t id = play->event->group;
    bool is_apart = play->emitter && rules_of(&play->plays->groups, id)->per_emitter;
    return table_key(is_apart ? play->emitter->serial : 0, id);
}

static struct group *find(const struct play *play)
{
    return (struct group *)table_find(&play->plays->groups.table, key_of(play));
}

static struct group *find_or_create(const struct play *play)
{
    struct groups *groups = &play->plays->groups;
    struct group *group = find(play);
    if (group)
        return group;
    group = pool_take(&groups->pool);
    group->id = play->event->group;
    list_init(&group->playing);
    list_init(&group->queue);
    list_init(&group->among_due);
    list_append(&groups->all, &group->among_all);
    table_add(&groups->table, &group->entry, key_of(play));
    return group;
}

static void free_if_empty(struct groups *groups, struct group *group)
{
    if (group->playing_count + group->queued_count + group->gap_count > 0)
        return;
    list_remove(&group->among_all);
    list_remove(&group->among_due);
    table_remove(&groups->table, &group->entry);
    pool_give(&groups->pool, group);
}

static void make_due(struct groups *groups, struct group *group)
{
    if (group->queued_count > 0)
        list_append_once(&groups->due, &group->among_due);
}

/* Gaps */

static void end_first_gap(struct groups *groups)
{
    struct gap *gap = CONTAINER_OF(heap_first(&groups->gaps), struct gap, timer);
    struct group *group = gap->group;
    heap_remove(&groups->gaps, &gap->timer);
    pool_give(&groups->gap_pool, gap);
    group->gap_count--;
    make_due(groups, group);
    free_if_empty(groups, group);
}

/* Very many emitters with long gaps may use up the pool. The gap that is nearest its end then makes
 * room. */
static void begin_gap(struct groups *groups, struct group *group, int64_t until)
{
    group->gap_count++;
    if (pool_room(&groups->gap_pool) == 0)
        end_first_gap(groups);
    struct gap *gap = pool_take(&groups->gap_pool);
    gap->group = group;
    heap_put(&groups->gaps, &gap->timer, until);
}

/* Judging a post */

static struct play *first_not_paused(const struct groups *groups, const struct group *group)
{
    LIST_EACH(struct play, play, &group->queue, membership.among_members) {
        groups->world->budget.walk_cost++;
        if (!play->clock.is_paused)
            return play;
    }
    return NULL;
}

/* Returns the stealable play of the lowest priority, if the new one may interrupt it. */
static struct play *find_interrupted(const struct play *play, const struct group *group,
                                     enum interrupt rule)
{
    struct play *lowest = NULL;
    LIST_EACH(struct play, other, &group->playing, membership.among_members) {
        play->world->budget.walk_cost++;
        if (other->event->stealable && (!lowest || play_priority(other) < play_priority(lowest)))
            lowest = other;
    }
    int margin = lowest ? play_priority(play) - play_priority(lowest) : -1;
    bool may_interrupt =
        rule == INTERRUPT_HIGHER ? margin > 0 : rule == INTERRUPT_SAME_OR_HIGHER && margin >= 0;
    return may_interrupt ? lowest : NULL;
}

static struct play *find_replaced(const struct play *play, const struct group *group)
{
    struct play *old = play_predecessor(play);
    while (old && (old->membership.group != group || old->membership.is_queued))
        old = play_predecessor(old);
    return old;
}

struct group_verdict group_judge(const struct play *play)
{
    const struct groups *groups = &play->plays->groups;
    const struct group *group = play->event->group == NO_ID ? NULL : find(play);
    struct group_verdict verdict = {GROUP_HAS_PLACE, .replaced = NULL};
    if (!group || (verdict.replaced = find_replaced(play, group)))
        return verdict;
    const struct group_def *rules = rules_of(groups, group->id);
    bool is_in_gap = rules->queues && group->gap_count > 0;
    bool is_full = group->playing_count >= rules->plays;
    /* A place that has come free on this frame belongs to those that have waited for it. */
    if (!is_in_gap && !is_full && !first_not_paused(groups, group))
        return verdict;
    if (!is_in_gap && is_full)
        verdict.interrupted = find_interrupted(play, group, rules->interrupt);
    bool may_wait = rules->queues && group->queued_count < MAX_QUEUED &&
                    groups->queued_count < MAX_QUEUED_IN_ALL;
    if (!verdict.interrupted)
        verdict.outcome = may_wait ? GROUP_QUEUES : GROUP_IS_FULL;
    return verdict;
}

/* Joining and leaving */

static bool goes_before(const struct play *play, const struct play *other)
{
    int margin = play_priority(play) - play_priority(other);
    return margin > 0 || (margin == 0 && play->serial < other->serial);
}

static void insert_in_queue(struct play *play)
{
    struct list *queue = &play->membership.group->queue, *next = queue;
    while (next->previous != queue &&
           goes_before(play, CONTAINER_OF(next->previous, struct play, membership.among_members))) {
        play->world->budget.walk_cost++;
        next = next->previous;
    }
    list_append(next, &play->membership.among_members);
}

/* Counts the play in its group, with a `change` of 1, or takes it out, with -1. */
static void count_member(const struct play *play, int change)
{
    struct group *group = play->membership.group;
    if (play->membership.is_queued) {
        group->queued_count += change;
        play->plays->groups.queued_count += change;
    } else {
        group->playing_count += change;
    }
}

void group_enqueue(struct play *play)
{
    play->membership = (struct group_membership){find_or_create(play), .is_queued = true};
    insert_in_queue(play);
    count_member(play, 1);
}

void group_take_place(struct play *play)
{
    struct group_membership *membership = &play->membership;
    if (membership->is_queued) {
        count_member(play, -1);
        list_remove(&membership->among_members);
        membership->is_queued = false;
    } else if (play->event->group != NO_ID) {
        membership->group = find_or_create(play);
    } else {
        return;
    }
    list_append(&membership->group->playing, &membership->among_members);
    count_member(play, 1);
}

void group_leave_without_gap(struct play *play)
{
    struct group *group = play->membership.group;
    if (!group)
        return;
    count_member(play, -1);
    list_remove(&play->membership.among_members);
    play->membership = (struct group_membership){0};
    free_if_empty(&play->plays->groups, group);
}

void group_leave(struct play *play, double frames_ahead)
{
    struct groups *groups = &play->plays->groups;
    struct group *group = play->membership.group;
    if (group && !play->membership.is_queued) {
        double seconds = rules_of(groups, group->id)->gap;
        int64_t frames = (int64_t)(floor(frames_ahead + 0.5) + play_frames(play, seconds));
        if (frames > 0)
            begin_gap(groups, group, play->world->clock.now + frames);
        else
            make_due(groups, group);
    }
    group_leave_without_gap(play);
}

/* Waiting */

/* A play that is resumed during a gap waits for its end, as a post would. */
void group_note_resumed(struct play *play)
{
    if (play->membership.is_queued && play->membership.group->gap_count == 0)
        make_due(&play->plays->groups, play->membership.group);
}

void group_reorder(struct play *play)
{
    if (!play->membership.is_queued)
        return;
    list_remove(&play->membership.among_members);
    insert_in_queue(play);
}

double group_expiry(const struct play *play)
{
    return rules_of(&play->plays->groups, play->membership.group->id)->expire;
}

bool group_is_near_front(const struct play *play)
{
    const struct group *group = play->membership.group;
    uint32_t left = group->playing_count + group->gap_count + NEAR_FRONT;
    LIST_EACH(struct play, other, &group->queue, membership.among_members) {
        if (other == play)
            return true;
        if (!other->clock.is_paused && --left == 0)
            break;
    }
    return false;
}

bool group_moves_by_itself(const struct play *play)
{
    const struct group *group = play->membership.group;
    return group->gap_count > 0 || !list_is_empty(&group->among_due);
}

struct play *groups_next_in_turn(struct groups *groups)
{
    while (heap_least_key(&groups->gaps) <= groups->world->clock.now)
        end_first_gap(groups);
    LIST_EACH(struct group, group, &groups->due, among_due) {
        bool has_place =
            group->playing_count + group->gap_count < rules_of(groups, group->id)->plays;
        struct play *play = has_place ? first_not_paused(groups, group) : NULL;
        if (play)
            return play;
        list_remove(&group->among_due);
    }
    return NULL;
}

int64_t groups_next_frame(const struct groups *groups)
{
    return list_is_empty(&groups->due) ? heap_least_key(&groups->gaps) : groups->world->clock.now;
}

void groups_note_reload(struct groups *groups, bool is_reset)
{
    while (is_reset && groups->gaps.count > 0)
        end_first_gap(groups);
    LIST_EACH(struct group, group, &groups->all, among_all) {
        if (group->gap_count == 0)
            make_due(groups, group);
    }
}
