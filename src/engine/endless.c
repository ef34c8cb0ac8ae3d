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

/* How many endless loops a node that has yet to start will come to in turn, whatever is chosen. */
static uint32_t loops_in(const struct node_def *def, int *budget)
{
    if (--*budget < 0 || def->probability < 1 || def->when.count > 0 || def->during.count > 0)
        return 0;
    uint32_t own = def->passes == PASSES_ENDLESS, least = UINT32_MAX, most = 0, sum = 0;
    bool plays_one = def->kind == NODE_RANDOM || (def->kind == NODE_SEQUENCE && def->sequence.step);
    if (!plays_one && !plays_every_child(def))
        return own;
    for (uint32_t i = 0; i < def->child_count; i++) {
        uint32_t loops = loops_in(def->children[i], budget);
        least = MIN(least, loops);
        most = MAX(most, loops);
        sum += loops;
    }
    return MAX(own, plays_one ? least : def->kind == NODE_SEQUENCE ? sum : most);
}

static uint32_t loops_still_to_come(const struct node *node, int *budget)
{
    const struct node_def *def = node->def;
    if (node->type != &sequence_type || def->sequence.step)
        return 0;
    uint32_t loops = 0;
    for (uint32_t place = node->sequence.place + 1; place < sequence_length(def); place++)
        loops +=
            loops_in(def->children[sequence_child_at(def, place, node->sequence.seed)], budget);
    return loops;
}

/* Loops on a timeline take no key-offs. */
static uint32_t key_offs_by_end(const struct node *node, int *budget)
{
    uint32_t count = node->key_offs_spent;
    if (node->stopping || node->type == &timeline_type)
        return count;
    if (!node->begun)
        return count + loops_in(node->def, budget);
    CHILD_EACH(child, node) {
        uint32_t below = key_offs_by_end(child, budget);
        count = MAX(count, below);
    }
    count += loops_still_to_come(node, budget);
    uint32_t sent = node->play->key_offs.sent;
    if (node->def->passes == PASSES_ENDLESS)
        count = MAX(count, node->last_pass ? MIN(node->key_offs_spent + 1, sent) : sent + 1);
    return count;
}

uint32_t play_key_offs_needed(const struct play *play)
{
    int budget = MOST_NODES_AHEAD;
    if (!play->event->endless || play_is_stopping(play))
        return 0;
    return play->started ? key_offs_by_end(play->top, &budget)
                         : loops_in(play->event->root, &budget);
}

bool play_ends_by_itself(const struct play *play)
{
    return !play->paused && !play_is_endless(play) &&
           play_key_offs_needed(play) <= play->key_offs.sent;
}
