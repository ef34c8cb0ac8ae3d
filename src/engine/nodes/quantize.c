#include "engine/nodes/timekeeping.h"

static struct quantizing *quantizing_of(const struct play *play)
{
    return &tree_of(play)->quantizing;
}

#define FOLLOWER_EACH(each, play) \
    LIST_EACH(struct play_tree, each, &quantizing_of(play)->followers, quantizing.among_followers)

void quantize_add(struct play *play)
{
    struct quantizing *quantizing = quantizing_of(play);
    list_init(&quantizing->among_leaders);
    list_init(&quantizing->followers);
    list_init(&quantizing->among_followers);
    quantizing->replaces_at = INFINITY;
    if (play->event->has_tempo)
        list_append(&tree_of(play)->nodes->with_tempo, &quantizing->among_leaders);
}

void quantize_remove(struct play *play)
{
    list_remove(&quantizing_of(play)->among_leaders);
    quantize_stop_waiting(play);
    quantize_release_followers(play, play_now(play));
}

/* Choosing a leader */

void quantize_sync_to(struct play *play, uint32_t key)
{
    const struct play *sync = play_find(play->plays, key);
    if (sync == play)
        sync = play_predecessor(play);
    quantizing_of(play)->sync = sync;
    quantizing_of(play)->sync_serial = sync ? sync->serial : 0;
}

static bool sets_time(const struct play *play)
{
    play->world->budget.walk_cost++;
    return play->clock.has_started && !play->is_stopping && play_grid(play);
}

/* A play that was not asked for by name is passed over while it stands still. */
static bool would_lead(const struct play *other, const struct play *play)
{
    return sets_time(other) && (!other->clock.is_paused || play->clock.is_paused);
}

static const struct play *sync_of_post(const struct play *play)
{
    const struct play *sync = quantizing_of(play)->sync;
    if (!sync || sync->serial != quantizing_of(play)->sync_serial)
        return NULL;
    bool will_set_time = !sync->clock.has_started && !sync->is_stopping && sync->event->has_tempo;
    return will_set_time || sets_time(sync) ? sync : NULL;
}

static const struct play *sync_of_event(const struct play *play)
{
    if (play->event->sync == NO_ID)
        return NULL;
    LIST_EACH(struct play, other, &play->plays->events[play->event->sync].plays, of_event) {
        if (would_lead(other, play))
            return other;
    }
    return NULL;
}

static const struct play *replaced_play(const struct play *play)
{
    const struct play *old = play_predecessor(play);
    while (old && !sets_time(old))
        old = play_predecessor(old);
    return old;
}

static bool is_spatial(const struct play *play)
{
    return event_is_positional(play->event) && play_pose(play).position_count > 0;
}

static bool is_within_earshot(struct play *play)
{
    play->world->budget.walk_cost += VISIT_COST;
    world_update(play->world);
    struct placement placement = play_query_placement(play, (struct play_part){0});
    return placement.past_max < 0 && !placement.is_unheard;
}

static const struct play *oldest_play(const struct play *play, bool may_be_spatial)
{
    LIST_EACH(struct play_tree, tree, &tree_of(play)->nodes->with_tempo, quantizing.among_leaders) {
        struct play *other = &tree->play;
        if (would_lead(other, play) &&
            (!is_spatial(other) || (may_be_spatial && is_within_earshot(other))))
            return other;
    }
    return NULL;
}

static struct play *choose_leader(const struct play *play)
{
    const struct play *leader = sync_of_post(play);
    leader = leader ? leader : sync_of_event(play);
    leader = leader ? leader : replaced_play(play);
    leader = leader ? leader : oldest_play(play, false);
    return (struct play *)(leader ? leader : oldest_play(play, true));
}

/* Following */

double quantize_pickup(const struct play *play)
{
    const struct node_def *root = play->event->root;
    bool has_bars = root && root->subtree.has_bars && !play->event->tempo;
    return has_bars && play->settings.start_seconds == 0 ? node_pickup_of_child(play->top, root)
                                                         : 0;
}

static void follow(struct play *follower, struct play *leader)
{
    quantize_stop_waiting(follower);
    quantizing_of(follower)->leader = leader;
    list_append(&quantizing_of(leader)->followers, &quantizing_of(follower)->among_followers);
    play_invalidate_plan(leader);
}

void quantize_stop_waiting(struct play *play)
{
    list_remove(&quantizing_of(play)->among_followers);
    quantizing_of(play)->leader = NULL;
}

/* `at` is on the engine's clock. A follower that is paused starts when it is resumed. */
static void start_follower(struct play *follower, double at)
{
    quantize_stop_waiting(follower);
    quantizing_of(follower)->starts_with_pickup = false;
    node_wake(follower->top,
              follower->clock.is_paused ? play_now(follower) + 1 : at - follower->clock.lag,
              NEAREST_FRAME);
}

static bool starts_on_a_line(const struct play *follower)
{
    return !follower->clock.is_paused && quantize_pickup(follower) == 0;
}

bool quantize_wait_for_line(struct play *play)
{
    enum quantize kind = play->settings.quantize;
    struct play *leader = kind != QUANTIZE_NONE ? choose_leader(play) : NULL;
    if (!leader)
        return false;
    if (play_is_on_line(leader, kind) && starts_on_a_line(play))
        start_follower(play, tree_of(leader)->beats.line.at + leader->clock.lag);
    else
        follow(play, leader);
    return true;
}

/* Leading */

void quantize_pass_line(struct play *play, enum quantize kind, double at)
{
    FOLLOWER_EACH(follower, play)
    {
        if (kind >= follower->play.settings.quantize && starts_on_a_line(&follower->play))
            start_follower(&follower->play, at + play->clock.lag);
    }
}

double quantize_longest_pickup(const struct play *play)
{
    double longest = 0;
    FOLLOWER_EACH(follower, play)
    longest = fmax(longest, quantize_pickup(&follower->play));
    return longest;
}

static void plan_follower(const struct play *play, struct play *follower)
{
    double pickup = quantize_pickup(follower), line = INFINITY;
    if (pickup == 0 && !quantizing_of(follower)->starts_with_pickup)
        return;
    if (pickup > 0 && !play->clock.is_paused && !follower->clock.is_paused)
        line = play_foresee_line(play, follower->settings.quantize, play_now(play) + pickup);
    quantizing_of(follower)->starts_with_pickup = pickup > 0;
    node_wake(follower->top, line + (double)(play->clock.lag - follower->clock.lag),
              pickup + JOIN_LEAD);
}

void quantize_plan(struct play *play)
{
    if (!list_is_empty(&quantizing_of(play)->followers) && !play_grid(play))
        quantize_release_followers(play, play_now(play));
    FOLLOWER_EACH(follower, play)
    plan_follower(play, &follower->play);
}

void quantize_release_followers(struct play *play, double at)
{
    double ahead = fmax(at - play_now(play), 0);
    FOLLOWER_EACH(follower, play)
    start_follower(&follower->play, play->world->clock.now + ahead);
}

void quantize_take_followers(struct play *play, struct play *old)
{
    FOLLOWER_EACH(follower, old)
    {
        if (play->event->has_tempo)
            follow(&follower->play, play);
    }
}
