/* A gate starts its node each time that the node's `while` becomes true, and stops it when that
 * becomes false. */
#include "engine/kinds/kinds.h"
#include "engine/music/joins.h"
#include "engine/nodes/fades.h"
#include "engine/nodes/node_inputs.h"
#include "engine/nodes/prefetch.h"

struct gate {
    bool is_open;
};
ASSERT_NODE_STATE_FITS(struct gate);

static struct node *start_child(struct node *node, double at)
{
    struct node *child = node_create(node, node->gated, 0);
    if (child) {
        node_make_busy(node);
        node_launch(child, at);
    }
    return child;
}

/* Under a cursor, a synchronous clip comes in partway, in step with the cursor. */
static void reopen(struct node *node)
{
    const struct cursor_type *cursor = node->parent->type->cursor;
    double now = play_now(node->play);
    double at = cursor ? cursor->child_start(node->parent, node->index) : now;
    node->music.joins_children = false;
    struct node *child = start_child(node, at);
    if (child && at < now)
        node_fade_in(child, SHAPE_LINEAR, now, play_frames(node->play, QUICK_FADE_SECONDS));
}

static bool begin(struct node *node, double at)
{
    struct gate *gate = node_state(node);
    play_count_watcher(node->play, 1);
    gate->is_open = node_conditions_hold(node, &node->gated->during);
    if (gate->is_open)
        start_child(node, at);
    return false;
}

static void watch(struct node *node)
{
    struct gate *gate = node_state(node);
    if (gate->is_open == node_conditions_hold(node, &node->gated->during))
        return;
    gate->is_open = !gate->is_open;
    if (gate->is_open && !node->music.is_over && !node_is_past_its_bars(node)) {
        reopen(node);
        return;
    }
    CHILD_EACH(child, node)
        node_stop(child);
}

static void end(struct node *node)
{
    play_count_watcher(node->play, -1);
}

static void prefetch_ahead(const struct node *node)
{
    prefetch_node(node, node->gated, 0);
}

const struct node_type gate_node = {.begin = begin,
                                    .end = end,
                                    .watch = watch,
                                    .passes_bars = true,
                                    .prefetch_ahead = prefetch_ahead};
