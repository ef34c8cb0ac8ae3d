#include "engine/playback/endless.h"

static bool will_be_stopped_by_a_cursor(const struct node *node)
{
    for (; node->parent; node = node->parent) {
        const struct cursor_type *cursor = node->parent->type->cursor;
        if (cursor)
            return cursor->will_stop_child(node->parent, node->index);
    }
    return false;
}

bool node_is_endless(const struct node *node)
{
    bool goes_on =
        (node->def->passes == PASSES_ENDLESS && !node->is_last_pass) ||
        (node_is_running(node) && node->type->is_endless && node->type->is_endless(node)) ||
        node->play->event->persistent;
    return goes_on && node->play->travel.endings == 0 && !node_or_ancestor_is_stopping(node) &&
           !will_be_stopped_by_a_cursor(node);
}

bool play_is_endless(const struct play *play)
{
    if (play->membership.is_queued && play->event->endless)
        return true;
    NODE_EACH(node, play->top) {
        if (node_is_endless(node))
            return true;
    }
    return false;
}

bool play_will_post_for_ever(const struct play *play)
{
    if (!play->event->posts_for_ever || play->is_stopping)
        return false;
    CHILD_EACH(child, play->top) {
        if (child->type->is_action && play->event->actions[child->index].type == ACTION_POST)
            return true;
    }
    return !play->clock.has_started;
}

bool play_is_sustained(const struct play *play)
{
    const struct node *node = tree_of(play)->cursor;
    return node && node->type->cursor->is_sustained(node);
}

static bool waits_for_a_stalled_grid(const struct play *play)
{
    const struct play *leader = tree_of(play)->quantizing.leader;
    return leader && (leader->clock.is_paused || play_is_sustained(leader));
}

bool play_ends_by_itself(const struct play *play)
{
    if (play->membership.is_queued) /* The plays that it waits for are judged by themselves. */
        return !play->clock.is_paused &&
               (play->top->wake_frame != NEVER || group_moves_by_itself(play));
    if (play->travel.endings > 0)
        return !play->clock.is_paused;
    return !play->clock.is_paused && !play_is_endless(play) && !play_will_post_for_ever(play) &&
           !waits_for_a_stalled_grid(play) && key_offs_needed(play) <= tree_of(play)->key_offs.sent;
}
