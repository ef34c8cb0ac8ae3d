/* A `random` node plays one child, by weight, but none of those that it played last on that
 * emitter.
 */
#include "engine/kinds/kinds.h"
#include "engine/music/joins.h"
#include "engine/nodes/prefetch.h"

static float weight_of(const struct node_def *def, const struct history_entry *history,
                       uint32_t avoided, uint32_t index)
{
    for (uint32_t i = 0; i < avoided; i++) {
        if (history->recent[i] == index)
            return 0;
    }
    return def->random.weights ? def->random.weights[index] : 1;
}

static double total_weight(const struct node_def *def, const struct history_entry *history,
                           uint32_t avoided)
{
    double total = 0;
    for (uint32_t i = 0; i < def->child_count; i++)
        total += weight_of(def, history, avoided, i);
    return total;
}

static uint32_t pick(const struct node *node)
{
    const struct node_def *def = node->def;
    struct random *random = &nodes_of(node)->random;
    struct history_entry *history =
        history_find(&node->play->plays->history, node->play->emitter, def->id);
    if (def->random.shuffle)
        return history_pick_shuffled(history, random, def->child_count);

    /* Fewer recent picks are avoided if otherwise no child with any weight would be left. */
    uint32_t avoided = MIN(def->random.avoid_repeat, history->picks), index = 0;
    double total = total_weight(def, history, avoided);
    while (total == 0 && avoided > 0)
        total = total_weight(def, history, --avoided);
    double mark = random_unit(random) * total, sum = weight_of(def, history, avoided, 0);
    while (sum <= mark && index + 1 < def->child_count)
        sum += weight_of(def, history, avoided, ++index);
    history_add_pick(history, index);
    return index;
}

static bool begin(struct node *node, double at)
{
    const struct node *chosen = node->original ? node->original->first_child : NULL;
    const struct choice *resumed = node_resumed_choice(node);
    bool resumes = resumed && resumed->index < node->def->child_count;
    node_start_child(node, chosen ? chosen->index : resumes ? resumed->index : pick(node), at);
    return false;
}

/* Where all the children have one tempo, any of them serves to tell where a bar lies. */
static const struct node_def *first_part(const struct node_def *def, const struct node *reader)
{
    (void)reader;
    const struct node_def *first = def->children[0];
    for (uint32_t i = 1; i < def->child_count; i++) {
        const struct node_def *other = def->children[i];
        if (!node_tempo(first) || !tempo_equals(node_tempo(first), node_tempo(other)) ||
            first->subtree.pickup != other->subtree.pickup || first->pitch.low != other->pitch.low)
            return NULL;
    }
    return first;
}

static enum child_order child_order(const struct node_def *def)
{
    (void)def;
    return CHILDREN_ONE_OF;
}

static double pass_seconds(const struct node_def *def, struct length_context context)
{
    double seconds = 0;
    for (uint32_t i = 0; i < def->child_count && walk_may_visit(context.walk); i++) {
        if (!def->random.weights || def->random.weights[i] > 0)
            seconds = fmax(seconds, length_of_node(def->children[i], context));
    }
    return seconds;
}

const struct node_type random_node = {
    .begin = begin,
    .passes_bars = true,
    .first_part = first_part,
    .child_order = child_order,
    .pass_seconds = pass_seconds,
    .prefetch_from = prefetch_candidates,
};
