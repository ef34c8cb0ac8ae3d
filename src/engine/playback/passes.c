#include "engine/playback/passes.h"

#include "engine/music/joins.h"
#include "engine/music/planner.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/timekeeping.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/transport.h"

/* After a seek, an endless container that is more passes behind than this skips whole ones. So does
 * any container whose passes might make its play a runaway. */
enum { MOST_PASSES_BEHIND = 64 };

/* Returns when the next pass begins. Passes that are joined are skipped only as far back as their
 * tails may reach. */
static double skip_passes(struct node *node, double began_at, double at)
{
    double until = node->is_last_pass ? last_pass_frame(node->play) : play_now(node->play);
    double length = at - began_at, behind = (until - at) / length;
    double kept = node->music.is_joined ? MAX_TAILS : 1;
    bool is_endless = node->def->passes == PASSES_ENDLESS;
    bool is_far_behind = (is_endless || node->music.is_joined) && behind > MOST_PASSES_BEHIND;
    if (behind <= kept + 1 || !(is_far_behind || play_is_short_of_steps(node->play)))
        return at;
    double skipped = floor(behind - kept);
    if (!is_endless) {
        skipped = fmin(skipped, node->def->passes - node->pass - 1);
        node->pass += (uint32_t)skipped;
    }
    return at + skipped * length;
}

/* A first pass counts from its pickup, and so is no measure of the passes that are joined to it. */
static void wake_for_next_pass(struct node *node, double began_at, double at)
{
    bool was_joined = node->music.is_joined;
    bool took_time = at > began_at + (was_joined ? SAME_MOMENT : 0);
    node->music.is_joined = node->music.joins_children && took_time;
    if (!took_time) /* Such a pass would spin, so the next one waits for the next block. */
        node_wake(node, play_next_block(node->play), 0);
    else if (node->music.is_joined)
        node_wake_in_tempo(node, was_joined ? skip_passes(node, began_at, at) : at);
    else
        node_wake(node, skip_passes(node, began_at, at), MAX_SPLICE_LEAD + 1);
}

/* Returns false if there is no further pass. */
static bool schedule_next_pass(struct node *node, double at)
{
    if (!node_has_another_pass(node, at))
        return false;
    bool was_joined = node->music.is_joined;
    double began_at = was_joined ? node_pass_start(node) : node->pass_began_at;
    node->music.previous_pass_sounded_at =
        was_joined ? play_time_at(node->play, began_at - node_pickup(node)) : node->music.pass_at;
    node->pass += node->pass < UINT32_MAX;
    node_destroy_idle_children(node);
    if (node->type->end)
        node->type->end(node);
    node->has_begun = false;
    wake_for_next_pass(node, began_at, at);
    return true;
}

/* A gate stays, idle, in case its condition holds again, and so does all that is above it. */
static void free_or_idle(struct node *node, bool is_final)
{
    if (is_final || node->is_stopping || node->music.is_tail ||
        !(node->gated || node->first_child)) {
        node_destroy(node);
    } else if (!node->is_idle) {
        node->is_idle = true;
        node->parent->busy_children--;
    }
}

/* A child has ended or handed over, on its last bar if `is_on_bar`. Returns whether that leaves the
 * node with nothing to do, and if so moves `at` to the node's own end. */
static bool finish_child(struct node *node, double *at, bool is_on_bar)
{
    /* Children that catch up, or that end early for a splice, do not end in order of time. But a
     * last bar lies ahead, and may have moved with the pitch by the time that it comes. */
    node->music.joins_children = is_on_bar && node->type->passes_bars;
    if (node->music.joins_children)
        node->busy_until = fmin(*at, play_now(node->play));
    else
        *at = node->busy_until = fmax(*at, node->busy_until);
    if (node->busy_children > 0)
        return false;
    if (node->music.joins_children && node->type->rest_after_child)
        *at += node->type->rest_after_child(node);
    bool goes_on = !node->is_closing && node->type->advance && node->type->advance(node, *at);
    return !goes_on && !schedule_next_pass(node, *at);
}

static bool has_lost_its_last_tail(struct node *node)
{
    bool is_done = node->music.is_over && node->music.tails + node->busy_children == 0;
    node->music.joins_children &= !is_done;
    return is_done;
}

/* Ends the node, and then each ancestor in turn that has nothing left to do. One whose tails still
 * ring becomes a tail itself if something follows it, and otherwise ends when they do. */
static void end_node(struct node *node, double at, bool is_final)
{
    for (;; is_final = false) {
        struct node *parent = node->parent;
        if (!parent) {
            quantize_release_followers(node->play, at);
            play_finish(node->play, at);
            return;
        }
        bool was_busy = node_is_busy(node), is_on_bar = node->music.joins_children;
        node->music.is_over = !is_final && node->music.tails > 0;
        if (node->music.is_over && !node_sequel(node, at).exists)
            return;
        if (!node->music.is_tail)
            key_off_pass_to_parent(node);
        if (node->music.is_over)
            node_become_tail(node);
        else
            free_or_idle(node, is_final);
        if (!(was_busy ? finish_child(parent, &at, is_on_bar) : has_lost_its_last_tail(parent)))
            return;
        node = parent;
    }
}

void node_hand_over(struct node *node, double at)
{
    key_off_pass_to_parent(node);
    node_become_tail(node);
    if (finish_child(node->parent, &at, true))
        end_node(node->parent, at, false);
}

void node_end_pass(struct node *node, double at)
{
    if (!schedule_next_pass(node, at))
        end_node(node, at, false);
}

static bool passes_its_conditions(struct node *node)
{
    float probability = node->def->probability;
    return node_conditions_hold(node, &node->def->when) &&
           (probability >= 1 || node->original ||
            random_unit(&nodes_of(node)->random) < probability);
}

/* Returns false if the node is skipped or its play is a runaway, and the node is then gone. It also
 * does so if the node was woken early only to check its conditions. */
static bool start_first_pass(struct node *node, double at)
{
    if (node->parent && node_has_own_def(node) && !play_take_step(node->play, at))
        return false;
    if (!node->music.has_passed_conditions && !passes_its_conditions(node)) {
        node->music.joins_children = node->music.is_joined; /* The next part takes its place. */
        end_node(node, at, true);
        return false;
    }
    node->music.has_passed_conditions = true;
    if (node->music.decision_lead > 0 && !node->gated) {
        node->music.decision_lead = 0;
        node_wake_in_tempo(node, at);
        return false;
    }
    node->started_at = at;
    if (node->music.is_joined) {
        node->started_at -= node_pickup(node);
        node_fade_in_if_late(node, at);
    }
    if (node->def->envelope && node->play->event->has_score)
        node->music.tempo_speed = (float)node_tempo_speed(node);
    if (node->def->passes == PASSES_ENDLESS)
        key_off_take(node);
    return true;
}

static void begin_pass(struct node *node, double at)
{
    if (node->pass == 0 && !start_first_pass(node, at))
        return;
    if (node->is_closing && node->pass > 0) {
        end_node(node, at, false);
        return;
    }
    if (node->play->event->has_score)
        node->music.pass_at = play_time_at(node->play, at);
    node->music.joins_children = node->music.is_joined && node->type->passes_bars;
    node->has_begun = true;
    node->pass_began_at = node->busy_until = at;
    bool goes_on = node->type->begin(node, at) || node->busy_children > 0;
    node->original = NULL;
    play_stop_if_orphaned(node);
    if (!goes_on)
        node_end_pass(node, node->busy_until);
}

/* The node keeps the time at which it belongs, so it then catches up from further back. */
static void begin_in_next_block(struct node *node)
{
    node->original = NULL;
    node->wake_frame = play_next_block(node->play);
    node_schedule(node);
    node_fade_in_after_gap(node, (double)node->wake_frame);
}

static void step(struct node *node)
{
    struct play *play = node->play;
    budget_count_work(&play->world->budget, STEP_COST);
    if (!node->has_begun && node->cut_frame > play_now(play) &&
        play_must_catch_up_later(play, node->wake_at)) {
        begin_in_next_block(node);
        return;
    }
    play_invalidate(play, STALE_NODES);
    play_invalidate_plan(play);
    if (node->cut_frame <= play_now(play)) {
        node->music.joins_children = false;
        end_node(node, node->cut_frame, true);
        return;
    }
    double at = node->wake_at;
    node->wake_frame = NEVER;
    node_schedule(node);
    play_parameters_catch_up(play);
    if (!node->has_begun)
        begin_pass(node, at);
    else if (!node->is_closing || !node->parent)
        node->type->wake(node, at);
}

void nodes_step_ready(struct nodes *nodes)
{
    for (;;) {
        list_prepend_all(&nodes->ready, &nodes->just_ready);
        if (list_is_empty(&nodes->ready)) {
            if (planner_plan_next(nodes))
                continue;
            return;
        }
        struct node *node = CONTAINER_OF(nodes->ready.next, struct node, ready);
        list_remove(&node->ready);
        step(node);
    }
}
