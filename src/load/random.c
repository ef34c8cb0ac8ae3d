#include "load/kinds.h"

/* NULL if no child has one. */
static const float *read_weights(struct loader *loader, const struct node_def *node,
                                 const struct value *const *items)
{
    float *weights = NULL;
    for (uint32_t i = 0; !weights && i < node->child_count; i++) {
        if (value_get(items[i], "weight"))
            weights = MODEL_NEW(loader, float, node->child_count);
    }
    for (uint32_t i = 0; weights && i < node->child_count; i++) {
        weights[i] = 1;
        if (node->random.shuffle)
            form_forbid(loader, items[i], "weight", "in a shuffle, which plays each child once");
        else
            form_number(loader, items[i], node_child_fields[NODE_RANDOM], "weight", &weights[i]);
    }
    return weights;
}

void random_read(struct loader *loader, struct node_def *node, const struct value *content,
                 const struct value *map)
{
    struct random_def *def = &node->random;
    def->weights = read_weights(loader, node, node_read_list(loader, node, content));
    if (def->shuffle)
        form_forbid(loader, map, "avoid_repeat", "in a shuffle, which plays each child once");
    if (def->weights && !value_get(map, "avoid_repeat"))
        def->avoid_repeat = 0;

    uint32_t choices = 0;
    for (uint32_t i = 0; i < node->child_count; i++)
        choices += !def->weights || def->weights[i] > 0;
    if (choices > 0)
        def->avoid_repeat = MIN(def->avoid_repeat, choices - 1);
    else if (def->weights)
        mistake(loader, content->place, "at least one weight must be above 0");
}
