#include "engine/playback/passes.h"

#include "engine/nodes/node_inputs.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/transport.h"

/* After a seek, an endless container that is more passes behind than this skips whole ones. So does
 * any container whose passes might make its play a runaway. */
enum { MOST_PASSES_BEHIND = 64 };

/* Returns when the next pass begins. */
static double skip_passes(struct node *node, double at)
{
    double until = node->is_last_pass ? last_pass_frame(node->play) : play_now(node->play);
    double length = at - node->pass_began_at, behind = (until - at) / length;
    bool is_endless = node->def->passes == PASSES_ENDLESS;
    bool is_far_behind = is_endless && behind > MOST_PASSES_BEHIND;
    if (behind <= 2 || !(is_far_behind || play_is_short_of_steps(node->play)))
        return at;
    double skipped = floor(behind - 1);
    if (!is_endless) {
        skipped = fmin(skipped, node->def->passes - node->pass - 1);
        node->pass += (uint32_t)skipped;
    }
    return at + skipped * length;
}

/* Returns false if there is no further pass. */
static bool schedule_next_pass(struct node *node, double at)
{
    if (!node_has_another_pass(node, at))
        return false;
    node->pass += node->pass < UINT32_MAX;
    while (node->first_child)
        node_destroy(node->first_child);
    if (node->type->end)
        node->type->end(node);
    node->has_begun = false;
    if (at > node->pass_began_at)
        node_wake(node, skip_passes(node, at), MAX_SPLICE_LEAD + 1);
    else /* A pass that took no time would spin, so the next one waits for the next block. */
        node_wake(node, play_next_block(node->play), 0);
    return true;
}

/* A gate stays, idle, in case its condition holds again, and so does all that is above it. */
static void free_or_idle(struct node *node, bool is_final)
{
    if (is_final || node->is_stopping || !(node->gated || node->first_child)) {
        node_destroy(node);
    } else if (!node->is_idle) {
        node->is_idle = true;
        node->parent->busy_children--;
    }
}

/* Ends the node, and then each ancestor in turn that has nothing left to do. */
static void end_node(struct node *node, double at, bool is_final)
{
    for (;; is_final = false) {
        struct node *parent = node->parent;
        if (!parent) {
            tempo_release_followers(node->play, at);
            play_finish(node->play, at);
            return;
        }
        bool was_idle = node->is_idle;
        key_off_pass_to_parent(node);
        free_or_idle(node, is_final);
        if (was_idle)
            return;
        /* Children that catch up, or that end early for a splice, do not end in order of time. */
        at = parent->busy_until = fmax(at, parent->busy_until);
        if (parent->busy_children > 0)
            return;
        bool goes_on =
            !parent->is_closing && parent->type->advance && parent->type->advance(parent, at);
        if (goes_on || schedule_next_pass(parent, at))
            return;
        node = parent;
    }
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

/* Returns false if the node is skipped, or its play is a runaway. The node is then gone. */
static bool start_first_pass(struct node *node, double at)
{
    if (node->parent && node_has_own_def(node) && !play_take_step(node->play, at))
        return false;
    if (!passes_its_conditions(node)) {
        end_node(node, at, true);
        return false;
    }
    node->started_at = at;
    if (node->def->passes == PASSES_ENDLESS)
        key_off_take(node);
    return true;
}

static void begin_pass(struct node *node, double at)
{
    if (node->pass == 0 && !start_first_pass(node, at))
        return;
    node->has_begun = true;
    node->pass_began_at = node->busy_until = at;
    bool goes_on = node->type->begin(node, at) || node->busy_children > 0;
    node->original = NULL;
    play_stop_if_orphaned(node);
    if (!goes_on)
        node_end_pass(node, node->busy_until);
}

static void step(struct node *node)
{
    struct play *play = node->play;
    play->world->budget.work++;
    play_invalidate(play, STALE_NODES);
    if (node->cut_frame <= play_now(play)) {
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
        if (list_is_empty(&nodes->ready))
            return;
        struct node *node = CONTAINER_OF(nodes->ready.next, struct node, ready);
        list_remove(&node->ready);
        step(node);
    }
}
