/* Starts its node each time that its `while` becomes true, and stops it when that becomes false. */
#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/state.h"
#include "engine/stopping.h"

static struct node *start_child(struct node *node, double at)
{
    struct node *child = node_create(node, node->gate.def, 0);
    if (child) {
        node_resume(node);
        node_launch(child, at);
    }
    return child;
}

/* A synchronous clip comes in with what lies under the cursor. */
static void reopen(struct node *node)
{
    double now = play_now(node->play), at = now;
    if (node->parent->type == &timeline_type)
        at = timeline_start_of(node->parent, node->index);
    struct node *child = start_child(node, at);
    if (child && at < now)
        fade_in(child, SHAPE_LINEAR, now, engine_frames(node->play->engine, QUICK_FADE_SECONDS));
}

static bool begin(struct node *node, double at)
{
    refresh_watch(node->play, 1);
    node->gate.open = heard_conditions_hold(node, &node->gate.def->during);
    if (node->gate.open)
        start_child(node, at);
    return false;
}

static void watch(struct node *node)
{
    bool open = heard_conditions_hold(node, &node->gate.def->during);
    if (open == node->gate.open)
        return;
    node->gate.open = open;
    if (open) {
        reopen(node);
        return;
    }
    CHILD_EACH(child, node)
        node_stop(child);
}

static void end(struct node *node)
{
    refresh_watch(node->play, -1);
}

const struct node_type gate_type = {.begin = begin, .watch = watch, .end = end};
