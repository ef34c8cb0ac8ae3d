#include "engine/music/planner.h"

#include "engine/music/joins.h"
#include "engine/music/leaving.h"

/* A seek has restarted the play's timebase, so the times within the old sound mean nothing. */
static bool is_planned(const struct node *copy)
{
    return !copy->is_replaced;
}

static double longest_pickup_ahead(const struct play *play)
{
    double longest = quantize_longest_pickup(play);
    NODE_EACH(node, play->top) {
        if (node_is_running(node) && node->type->pickup_ahead)
            longest = fmax(longest, node->type->pickup_ahead(node));
    }
    return longest;
}

static bool is_undecided(const struct node *node)
{
    return node->music.is_joined && !node->has_begun && !node->music.has_passed_conditions &&
           node_may_be_skipped(node_written_def(node));
}

static void plan_joins(struct node *copy)
{
    NODE_EACH(node, copy) {
        if (is_undecided(node))
            node->music.decision_lead =
                fmaxf(node->music.decision_lead, (float)node_sequel(node, node->wake_at).pickup);
        node_follow_tempo(node);
        if (node_is_running(node) && node->type->plan_join)
            node->type->plan_join(node);
    }
}

static void plan_transitions(struct node *copy)
{
    NODE_EACH(node, copy) {
        if (node_is_running(node) && node->type->plan_transition)
            node->type->plan_transition(node);
    }
}

/* Returns false if parts must begin first, since a transition may have to leave on their lines. */
static bool plan_nodes(struct play *play)
{
    struct play_tree *tree = tree_of(play);
    tree->beats.leader = play_leading_grid(play, play_now(play));
    tree->foresight = longest_pickup_ahead(play);
    CHILD_EACH(copy, play->top) {
        if (is_planned(copy))
            plan_joins(copy);
    }
    if (!list_is_empty(&tree->nodes->just_ready))
        return false;
    CHILD_EACH(copy, play->top) {
        if (is_planned(copy))
            plan_transitions(copy);
    }
    play_mute_pickups(play);
    return true;
}

bool planner_plan_next(struct nodes *nodes)
{
    if (list_is_empty(&nodes->unplanned))
        return false;
    struct play_tree *tree = CONTAINER_OF(nodes->unplanned.next, struct play_tree, among_unplanned);
    struct play *play = &tree->play;
    list_remove(&tree->among_unplanned);
    if (!play->clock.has_started || (play->event->has_score && !plan_nodes(play)))
        return true;
    quantize_plan(play);
    node_wake(play->top, fmin(beats_plan(play), play_frame_of(play, tree->quantizing.replaces_at)),
              NEAREST_FRAME);
    return true;
}
