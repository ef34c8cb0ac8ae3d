#include "engine/endless.h"

#include "engine/state.h"

/* Trees share branches, so a look ahead could otherwise visit the same ones very many times. */
enum { MOST_NODES_AHEAD = 1024 };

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

static bool plays_every_child(const struct node_def *def)
{
    return def->kind == NODE_LAYERS || def->kind == NODE_SOUND || def->kind == NODE_EVENT ||
           (def->kind == NODE_SEQUENCE && !def->sequence.step);
}

/* Whether a node that has yet to start will come to an endless loop, whatever is chosen. */
static bool will_loop(const struct node_def *def, int *budget)
{
    if (--*budget < 0 || def->probability < 1 || def->when.count > 0 || def->during.count > 0)
        return false;
    if (def->passes == PASSES_ENDLESS)
        return true;
    bool plays_one = def->kind == NODE_RANDOM || (def->kind == NODE_SEQUENCE && def->sequence.step);
    if (!plays_one && !plays_every_child(def))
        return false;
    uint32_t looping = 0;
    for (uint32_t i = 0; i < def->child_count; i++)
        looping += will_loop(def->children[i], budget);
    return plays_one ? looping == def->child_count : looping > 0;
}

static bool leads_to_loop(const struct node *node, int *budget)
{
    const struct node_def *def = node->def;
    if (node_is_stopping(node) || is_stopped_by_its_span(node))
        return false;
    if (!node->begun)
        return will_loop(def, budget);
    if (node->type != &sequence_type || def->sequence.step)
        return false;
    for (uint32_t place = node->sequence.place + 1; place < sequence_length(def); place++) {
        if (will_loop(def->children[sequence_child_at(def, place, node->sequence.seed)], budget))
            return true;
    }
    return false;
}

bool play_ends_by_itself(const struct play *play)
{
    if (play->paused || play_is_endless(play))
        return false;
    if (!play->event->endless || play->key_offs.sent > 0 || play_is_stopping(play))
        return true;
    int budget = MOST_NODES_AHEAD;
    if (!play->started)
        return !play->event->root || !will_loop(play->event->root, &budget);
    NODE_EACH(node, play->top) {
        if (leads_to_loop(node, &budget))
            return false;
    }
    return true;
}
