/* A random node plays one of its children, chosen by chance. */
#include "load/nodes/node_reader.h"

static const struct field child_fields[] = {
    {"weight", .max = FIELD_HUGE, DEFAULT(1), .form = &number_form,
     .help = "This child's share of the picks."},
    {0},
};
const struct value_form random_child_form = {NODE_WITH("random_child", child_fields)};

static const struct field fields[] = {
    {"random", .form = LIST_OF(&random_child_form),
     .help = "Plays one of these nodes, chosen by chance."},
    {"avoid_repeat", FIELD_WHOLE, NODE_MEMBER(random.avoid_repeat), .max = MAX_AVOID_REPEAT,
     .initial = 1,
     .help = "Excludes this many of the latest picks. With weights, it is 0 unless it is given."},
    {"shuffle", FIELD_FLAG, NODE_MEMBER(random.shuffle),
     .help = "Plays each child once before any repeats."},
    {0},
};

/* Returns NULL if no child has a weight. */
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
            schema_forbid(loader->yaml, items[i], "weight",
                          "in a shuffle, which plays each child once");
        else
            schema_number(loader->yaml, items[i], child_fields, "weight", &weights[i]);
    }
    return weights;
}

static void read_random(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    struct random_def *def = &node->random;
    def->weights = read_weights(loader, node, draft->items);
    if (def->shuffle)
        schema_forbid(loader->yaml, draft->map, "avoid_repeat",
                      "in a shuffle, which plays each child once");
    if (def->weights && !value_get(draft->map, "avoid_repeat"))
        def->avoid_repeat = 0;

    uint32_t choices = 0;
    for (uint32_t i = 0; i < node->child_count; i++)
        choices += !def->weights || def->weights[i] > 0;
    if (choices > 0)
        def->avoid_repeat = MIN(def->avoid_repeat, choices - 1);
    else if (def->weights)
        mistake(loader->yaml, draft->content->location, "at least one weight must be above 0");
}

const struct node_reader random_reader = {
    .noun = "a random node",
    .child_noun = "a child of a random or scatter node",
    .fields = fields,
    .child_fields = child_fields,
    .begin = node_begin_list,
    .read = read_random,
    .remembers_choice = true,
    .passes_bars = true,
};
