/* Plays one child, by weight, but none of those that it played last on that emitter. */
#include "engine/state.h"

static float weight_of(const struct node *node, const struct memory *memory, uint32_t avoided,
                       uint32_t index)
{
    for (uint32_t i = 0; i < avoided; i++) {
        if (memory->recent[i] == index)
            return 0;
    }
    return node->def->random.weights ? node->def->random.weights[index] : 1;
}

static double total_weight(const struct node *node, const struct memory *memory, uint32_t avoided)
{
    double total = 0;
    for (uint32_t i = 0; i < node->def->child_count; i++)
        total += weight_of(node, memory, avoided, i);
    return total;
}

static uint32_t pick(const struct node *node)
{
    struct random *random = &node->play->engine->random;
    struct memory *memory = history_recall(node->play, node->def->id);
    if (node->def->random.shuffle)
        return memory_shuffle(memory, random, node->def->child_count);

    /* Children of no weight can leave too few to avoid so many. */
    uint32_t avoided = MIN(node->def->random.avoid_repeat, memory->turns), index = 0;
    double total = total_weight(node, memory, avoided);
    while (total == 0 && avoided > 0)
        total = total_weight(node, memory, --avoided);

    double mark = random_unit(random) * total, sum = weight_of(node, memory, avoided, 0);
    while (sum <= mark && index + 1 < node->def->child_count)
        sum += weight_of(node, memory, avoided, ++index);
    memory_add(memory, index);
    return index;
}

static bool begin(struct node *node, double at)
{
    const struct node *chosen = node->twin ? node->twin->first_child : NULL;
    node_spawn(node, chosen ? chosen->index : pick(node), at);
    return false;
}

const struct node_type random_type = {.begin = begin};
