#include "engine/endless.h"

#include "engine/state.h"

static bool is_stopped_by_its_span(const struct node *node)
{
    for (; node->parent; node = node->parent) {
        if (node->parent->type == &timeline_type) {
            const struct span_def *span = &node->parent->def->timeline.spans[node->index];
            return span->endless && span->end < INFINITY;
        }
    }
    return false;
}

bool node_is_endless(const struct node *node)
{
    bool goes_on = (node->def->passes == PASSES_ENDLESS && !node->last_pass) ||
                   (node->type == &switch_type && node->begun && node->switch_.current == NO_ID) ||
                   (node->type == &timeline_type && node->begun && timeline_can_hold(node)) ||
                   node->play->event->persistent;
    return goes_on && !node_is_stopping(node) && !is_stopped_by_its_span(node);
}

bool play_is_endless(const struct play *play)
{
    NODE_EACH(node, play->top) {
        if (node_is_endless(node))
            return true;
    }
    return false;
}

bool play_will_post_for_ever(const struct play *play)
{
    if (!play->event->posts_for_ever || play_is_stopping(play))
        return false;
    CHILD_EACH(child, play->top) {
        if (child->type == &action_type && play->event->actions[child->index].type == ACTION_POST)
            return true;
    }
    return !play->started;
}

static bool waits_for_a_held_beat(const struct play *play)
{
    const struct play *leader = tempo_awaited(play);
    return leader && (leader->paused ||
                      (leader->timeline && leader->timeline->timeline.mode == CURSOR_SUSTAINED));
}

bool play_ends_by_itself(const struct play *play)
{
    return !play->paused && !play_is_endless(play) && !play_will_post_for_ever(play) &&
           !waits_for_a_held_beat(play) && key_offs_needed(play) <= play->key_offs.sent;
}
