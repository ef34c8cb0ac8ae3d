/* Starts its node each time that its `while` becomes true, and stops it when that becomes false. */
#include "engine/heard.h"
#include "engine/state.h"

static void start_child(struct node *node, double at)
{
    struct node *child = node_create(node->play, node, node->gate.def, 0);
    if (!child)
        return;
    node_resume(node);
    node_launch(child, at);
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
        start_child(node, play_now(node->play));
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
