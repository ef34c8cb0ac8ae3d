/* A sequence plays its children one after another. */
#include <math.h>

#include "load/nodes/node_reader.h"

static const struct field fields[] = {
    {.key = "sequence"},
    {"order", FIELD_WORD, NODE_MEMBER(sequence.order),
     WORDS("forward", "reverse", "ping_pong", "random")},
    {"step", FIELD_FLAG, NODE_MEMBER(sequence.step)},
    {"reset_after", FIELD_DOUBLE, NODE_MEMBER(sequence.reset_after), DURATION, .initial = INFINITY},
    {0},
};

static const struct field child_fields[] = {{"delay_after", DURATION}, {0}};

static void read_sequence(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    double *delays = NULL;
    for (uint32_t i = 0; i < node->child_count; i++) {
        double delay = 0;
        schema_double(loader->yaml, draft->items[i], child_fields, "delay_after", &delay);
        if (delay == 0)
            continue;
        if (!delays)
            delays = MODEL_NEW(loader, double, node->child_count);
        delays[i] = delay;
    }
    node->sequence.delays_after = delays;
    if (!node->sequence.step)
        schema_forbid(loader->yaml, draft->map, "reset_after", "without \"step: true\"");
}

const struct node_reader sequence_reader = {
    .noun = "a sequence",
    .child_noun = "a child of a sequence",
    .fields = fields,
    .child_fields = child_fields,
    .begin = node_begin_list,
    .read = read_sequence,
    .remembers_choice = true,
};
