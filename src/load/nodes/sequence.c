/* A sequence plays its children one after another. */
#include <math.h>

#include "load/nodes/node_reader.h"

static const struct field child_fields[] = {
    {"delay_after", DURATION, DEFAULT(0), .form = &number_form, .help = "A rest after this child."},
    {0},
};
static const struct value_form child_form = {NODE_WITH("sequence_child", child_fields)};

static const struct field fields[] = {
    {"sequence", .form = LIST_OF(&child_form), .help = "Plays these nodes one after another."},
    {"order", FIELD_WORD, NODE_MEMBER(sequence.order),
     WORDS("forward", "reverse", "ping_pong", "random"),
     .help = "The order in which the children play."},
    {"step", FIELD_FLAG, NODE_MEMBER(sequence.step),
     .help = "Each start plays only the next child."},
    {"reset_after", FIELD_DOUBLE, NODE_MEMBER(sequence.reset_after), DURATION, .initial = INFINITY,
     .help = "With step: after this long a silence, it goes back to the first child."},
    {0},
};

/* A rest goes by its child's own tempo, if that has one. */
static struct duration read_rest(struct loader *loader, const struct value *map,
                                 const struct node_def *child)
{
    const struct tempo *above = loader->yaml->tempo;
    struct duration rest = {0};
    loader->yaml->tempo = node_tempo(child) ? node_tempo(child) : above;
    number_read_duration(loader->yaml, value_get(map, "delay_after"), child_fields, &rest);
    loader->yaml->tempo = above;
    return rest;
}

static void read_sequence(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    struct duration *delays = NULL;
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct duration delay = read_rest(loader, draft->items[i], node->children[i]);
        if (delay.seconds == 0)
            continue;
        if (!delays)
            delays = MODEL_NEW(loader, struct duration, node->child_count);
        delays[i] = delay;
    }
    node->sequence.delays_after = delays;
    if (!node->sequence.step)
        schema_forbid(loader->yaml, draft->map, "reset_after", "without \"step: true\"");
}

/* In a fixed order, the first part that is sure to play has the last say on the pickup. */
static void measure(const struct node_def *node, struct subtree_facts *subtree)
{
    const struct sequence_def *def = &node->sequence;
    uint32_t count = node->child_count;
    for (uint32_t i = 0; def->delays_after && i < count; i++)
        subtree->has_score |= def->delays_after[i].is_musical;
    if (def->step || def->order == ORDER_RANDOM || count == 0)
        return;
    uint32_t last =
        def->order == ORDER_FORWARD ? count - 1 : def->order == ORDER_PING_PONG && count > 1;
    subtree->ends_on_bar = node->children[last]->subtree.ends_on_bar;
    subtree->pickup = 0;
    for (uint32_t i = 0; i < count; i++) {
        const struct node_def *part =
            node->children[def->order == ORDER_REVERSE ? count - 1 - i : i];
        subtree->pickup = fmaxf(subtree->pickup, part->subtree.pickup);
        if (!node_may_be_skipped(part))
            break;
    }
}

const struct node_reader sequence_reader = {
    .noun = "a sequence",
    .child_noun = "a child of a sequence",
    .fields = fields,
    .child_fields = child_fields,
    .begin = node_begin_list,
    .read = read_sequence,
    .remembers_choice = true,
    .passes_bars = true,
    .measure = measure,
};
