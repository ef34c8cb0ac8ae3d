#include "engine/playback/lifecycle.h"

#include "engine/playback/admission.h"
#include "engine/playback/subtitles.h"
#include "engine/playback/transport.h"
#include "engine/space/placement.h"

/* Each copy of a play's sound may take this many steps in a block. */
enum { MAX_STEPS = 1024 };
/* Catching up after a seek is sure to end, so its steps count for less. */
#define CATCH_UP_STEP (1.0f / 16)
/* After this many of those, which take about a millisecond, it goes on in the next block. */
enum { MOST_CATCH_UP_STEPS = 512 };

struct play *play_post(struct nodes *nodes, uint32_t key, const struct event_def *event,
                       struct emitter *emitter)
{
    struct reports *reports = &nodes->plays->world->reports;
    if (!reports_have_room(reports, 1))
        return NULL;
    reports_reserve(reports);
    nodes->plays->world->budget.cost += POST_COST;
    return tree_create(nodes, key, event, emitter);
}

static void end(struct play *play, enum report_type type, uint32_t reason)
{
    emissions_note_ended_play(play);
    play_stamp_report(play);
    reports_send_reserved(&play->world->reports, play_report_of(play, type, reason));
    group_leave(play, 0);
    voice_pool_remove(play);
    tree_free(play);
}

static void drop(struct play *play, enum drop_reason reason)
{
    voice_pool_count_drop(&play->plays->voice_pool);
    end(play, REPORT_DROPPED, reason);
}

/* The top of a queued play is woken when the play expires. Its clock stands still while it is
 * paused, so it does not age then. */
static void schedule_top(struct play *play)
{
    double at = play->membership.is_queued
                    ? play->clock.posted_at + play_frames(play, group_expiry(play))
                    : play_now(play) + play->settings.delay + (double)play->travel.frames;
    node_wake(play->top, at, 0);
}

void plays_follow_new_groups(struct plays *plays, bool is_reset)
{
    groups_note_reload(&plays->groups, is_reset);
    LIST_EACH(struct group, group, &plays->groups.all, among_all) {
        LIST_EACH(struct play, play, &group->queue, membership.among_members)
            schedule_top(play);
    }
}

/* Scattered clips each have their own distance, so a play with no others has none. */
static int64_t travel_frames(struct play *play)
{
    const struct event_def *event = play->event;
    if (!event->attenuation->travel || event->only_scatters)
        return 0;
    struct placement placement = play_placement(play, (struct play_part){0});
    return (int64_t)play_frames(play, placement_travel_seconds(&play->source, &placement));
}

void play_admit(struct play *play)
{
    struct nodes *nodes = tree_of(play)->nodes;
    bool has_room = pool_room(&play->plays->pool) > 0 && pool_room(&nodes->pool) > 0 &&
                    play_parameters_create(play);
    enum drop_reason reason = has_room ? admission_judge(play) : DROP_POOL;
    if (reason != DROP_NONE) {
        drop(play, reason);
        return;
    }
    play->top = node_create_as(nodes->types->top, play, NULL, play->event->classes, 0);
    play->travel.frames = travel_frames(play);
    play_update_pause(play);
    schedule_top(play);
}

bool plays_admit_next_queued(struct plays *plays)
{
    struct play *play = groups_next_in_turn(&plays->groups);
    if (!play)
        return false;
    enum drop_reason reason = admission_judge_queued(play);
    if (reason == DROP_NONE)
        schedule_top(play);
    else
        play_drop_from_queue(play, reason);
    return true;
}

static bool is_about_to_start(const struct play *play)
{
    const struct node *top = play->top;
    return top && !top->is_stopping && !play->membership.is_queued && !play->clock.is_paused &&
           top->wake_frame <= play_now(play) &&
           (top->has_begun || play->settings.quantize == QUANTIZE_NONE);
}

bool play_is_superseded(const struct play *play)
{
    if (play_has_given_up_name(play))
        return false;
    for (const struct play *later = play_find(play->plays, play_key(play)); later != play;
         later = play_predecessor(later)) {
        if (is_about_to_start(later))
            return true;
    }
    return false;
}

void play_start(struct play *play)
{
    quantize_stop_waiting(play);
    play_parameters_update(play);
    play_start_clock(play);
    play_sample_effect_patches(play);
    play_report(play, REPORT_STARTED, 0);
    subtitles_report(play);
}

void play_replace_predecessors(struct play *play)
{
    tree_of(play)->quantizing.replaces_at = INFINITY;
    for (struct play *old = play_predecessor(play); old; old = play_predecessor(old)) {
        quantize_take_followers(play, old);
        /* A fade is left to run, unless it is paused, since nobody could resume it. */
        if (!old->is_stopping || old->clock.is_paused)
            play_stop(old);
    }
}

void play_finish(struct play *play, double at)
{
    group_leave(play, fmax(at - play_now(play), 0));
    if (play->drop_reason != DROP_NONE)
        drop(play, play->drop_reason);
    else
        end(play, REPORT_ENDED,
            play->claim.was_stolen ? END_STOLEN
            : play->is_stopping    ? END_STOPPED
                                   : END_FINISHED);
}

static uint32_t most_steps(const struct play_tree *tree)
{
    return MAX_STEPS * MAX(tree->copies, 1);
}

static void begin_counting_steps(struct play_tree *tree)
{
    const struct engine_clock *clock = &tree->play.world->clock;
    if (tree->steps_block == clock->block_start)
        return;
    bool is_catching_up = tree->catch_up_steps >= MOST_CATCH_UP_STEPS &&
                          tree->steps_block + clock->block == clock->block_start;
    tree->earlier_steps = is_catching_up ? tree->earlier_steps + tree->steps : 0;
    tree->steps = 0;
    tree->catch_up_steps = 0;
    tree->steps_block = clock->block_start;
}

static bool is_in_the_past(const struct play *play, double at)
{
    return at < play_now(play) - 1;
}

bool play_must_catch_up_later(struct play *play, double at)
{
    begin_counting_steps(tree_of(play));
    return is_in_the_past(play, at) && tree_of(play)->catch_up_steps >= MOST_CATCH_UP_STEPS;
}

bool play_take_step(struct play *play, double at)
{
    struct play_tree *tree = tree_of(play);
    begin_counting_steps(tree);
    tree->catch_up_steps += is_in_the_past(play, at);
    tree->steps += is_in_the_past(play, at) ? CATCH_UP_STEP : 1;
    if (tree->steps <= most_steps(tree))
        return true;
    end(play, REPORT_ENDED, END_RUNAWAY);
    return false;
}

bool play_is_short_of_steps(const struct play *play)
{
    const struct play_tree *tree = tree_of(play);
    return 4 * (tree->earlier_steps + tree->steps) > most_steps(tree);
}
