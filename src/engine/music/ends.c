#include "engine/music/ends.h"

static bool is_playing(const struct node *child)
{
    return node_is_busy(child) && !child->is_replaced;
}

static double end_of_pass(const struct node *node)
{
    if (!node->has_begun)
        return INFINITY;
    if (node->music.is_over || node->is_idle)
        return node->busy_until;
    return (node->type->foresee_end ? node->type->foresee_end : foresee_end_of_children)(node);
}

double node_foresee_end(const struct node *node)
{
    double end = end_of_pass(node);
    return node_has_another_pass(node, end) ? INFINITY : end;
}

double foresee_end_of_children(const struct node *node)
{
    double end = node->busy_children > 0 ? -INFINITY : INFINITY;
    CHILD_EACH(child, node) {
        if (is_playing(child))
            end = fmax(end, node_foresee_end(child));
    }
    return isinf(end) ? INFINITY : end;
}

double node_foresee_exit(const struct node *node, double from)
{
    /* The next pass begins a little early, and by its pickup. */
    if (node->pass > 0 && node_pass_start(node) >= from - SAME_MOMENT)
        return node_pass_start(node);
    if (!node->has_begun)
        return INFINITY;
    return (node->type->foresee_exit ? node->type->foresee_exit : foresee_exit_of_children)(node,
                                                                                            from);
}

static bool leaves_with_children(const struct node *node)
{
    CHILD_EACH(child, node) {
        if (is_playing(child) && node_written_def(child)->subtree.endless)
            return true;
    }
    return node->def->passes == 1 &&
           !(node->type->upcoming_child && node->type->upcoming_child(node, 0));
}

double foresee_exit_of_children(const struct node *node, double from)
{
    if (!leaves_with_children(node)) {
        double end = end_of_pass(node);
        return end >= from - SAME_MOMENT ? end : INFINITY;
    }
    double exit = -INFINITY;
    CHILD_EACH(child, node) {
        if (is_playing(child) && node_foresee_end(child) >= from - SAME_MOMENT)
            exit = fmax(exit, node_foresee_exit(child, from));
    }
    return isinf(exit) ? INFINITY : exit;
}

static bool starts_with_parent(const struct node *node)
{
    const struct node *parent = node->parent;
    const struct node_type *type = parent->type;
    bool is_sure = parent->def->child_count == 1 ||
                   (type->child_order && type->child_order(parent->def) == CHILDREN_TOGETHER);
    return is_sure && !parent->gated && !node_may_be_skipped(node->def) &&
           node->def->delay.high == 0;
}

/* Returns when a loop above the node, within the case, is sure to start it again, or infinity. A
 * loop with bars has no need of this, since its next pass begins as early as any pickup. */
static double next_start(const struct node *node, const struct node *root)
{
    for (; node != root && starts_with_parent(node); node = node->parent) {
        double end = end_of_pass(node->parent);
        if (node_has_another_pass(node->parent, end))
            return node->parent->def->subtree.ends_on_bar ? INFINITY : end;
    }
    return INFINITY;
}

double node_foresee_marker(struct node *node, struct label_list markers, double from)
{
    double at = INFINITY;
    NODE_EACH(below, node) {
        const struct cursor_type *cursor = below->type->cursor;
        if (!cursor || below->is_closing || below->is_stopping)
            continue;
        double own = cursor->foresee_marker(below, markers, from);
        double start = isinf(own) && below->has_begun ? next_start(below, node) : INFINITY;
        at = fmin(at,
                  isinf(start) ? own : cursor->foresee_marker_afresh(below, start, markers, from));
    }
    return at;
}
