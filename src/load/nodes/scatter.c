/* A scatter node starts one of its children again and again, each at a place of its own. Its list
 * is read as a random node below it, which therefore chooses, and draws the ranges afresh each
 * time. */
#include "load/nodes/node_reader.h"
#include "load/schema/field_rows.h"
#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

enum { MAX_OVERLAP = 256, MAX_RATE = 100 };

static const struct field fields[] = {
    {"scatter", .form = LIST_OF(&random_child_form),
     .help = "Starts one of these nodes again and again, each at a place of its own."},
    {"every", FIELD_DURATION_RANGE, NODE_MEMBER(scatter.every), .unit = UNIT_SECONDS, .min = 0.01,
     .max = 86400, .required = true,
     .help = "The time from one start to the next, or a range to draw from."},
    {"radius", FIELD_FLOAT_RANGE, NODE_MEMBER(scatter.radius), .unit = UNIT_LENGTH, .max = 1e9,
     .help = "How far from the centre a child is, or a range to draw from."},
    {"height", FIELD_FLOAT_RANGE, NODE_MEMBER(scatter.height), .unit = UNIT_LENGTH, .min = -1e9,
     .max = 1e9, .help = "How far above the centre a child is, or a range to draw from."},
    {"around", FIELD_FLAG, NODE_MEMBER(scatter.is_around_listener), WORDS("play", "listener"),
     .help = "Whether the centre is the play's position or the listener's."},
    {"overlap", FIELD_WHOLE, NODE_MEMBER(scatter.overlap), .min = 1, .max = MAX_OVERLAP,
     .initial = 8, .help = "The most children at once."},
    {"rate", .max = MAX_RATE, .form = &automation_form,
     .help = "How fast the node's time runs, as a curve over a parameter."},
    {"avoid_repeat", .max = MAX_AVOID_REPEAT, DEFAULT(1), .form = &number_form,
     .help = "Excludes this many of the latest picks. With weights, it is 0 unless it is given."},
    {"shuffle", DEFAULT(false), .form = &flag_form,
     .help = "Plays each child once before any repeats."},
    {0},
};

/* Asks for one child, a map that says `random` where the node's own says `scatter`. */
static void begin_scatter(struct loader *loader, struct node_draft *draft)
{
    static const char *const shared_keys[] = {"avoid_repeat", "shuffle"};
    struct value *key = SCRATCH_NEW(loader->yaml, struct value, 1);
    struct value *map = SCRATCH_NEW(loader->yaml, struct value, 1);
    struct entry *entries = SCRATCH_NEW(loader->yaml, struct entry, 1 + COUNT_OF(shared_keys));
    *key = *value_entry(draft->map, "scatter")->key;
    key->text = random_reader.fields[0].key;
    *map = *draft->map;
    map->entries = entries;
    map->count = 1;
    entries[0] = (struct entry){.key = key, .value = draft->content};
    for (size_t i = 0; i < COUNT_OF(shared_keys); i++) {
        const struct entry *entry = value_entry(draft->map, shared_keys[i]);
        if (entry)
            entries[map->count++] = *entry;
    }
    *SCRATCH_PUSH(loader->yaml, &draft->children, const struct value *) = map;
}

static const struct automation *read_rate(struct loader *loader, const struct value *map)
{
    if (!value_is_given(map))
        return NULL;
    struct automation *rate = MODEL_NEW(loader, struct automation, 1);
    *rate = variable_read_curve_of(loader, map, field_find(fields, "rate"));
    return rate;
}

static void copy_ranges(struct node_def *to, const struct node_def *from)
{
    to->volume = from->volume;
    to->pitch = from->pitch;
    to->pan = from->pan;
    to->lowpass = from->lowpass;
    to->highpass = from->highpass;
}

static void read_scatter(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node, *choice = (struct node_def *)node->children[0];
    schema_forbid(loader->yaml, draft->map, "loop", "on a scatter node, which is endless");
    node->passes = PASSES_ENDLESS;
    node->scatter.rate = read_rate(loader, value_get(draft->map, "rate"));
    struct node_def neutral = *choice;
    copy_ranges(choice, node);
    copy_ranges(node, &neutral);
}

static void measure(const struct node_def *node, struct subtree_facts *subtree)
{
    subtree->running = MIN(subtree->running, MAX_RUNNING_NODES) * node->scatter.overlap;
    subtree->scatters = true;
    subtree->has_score |= node->scatter.every.is_musical;
    subtree->has_unscattered_clip = false;
}

static void check_loop(struct loader *loader, const struct node_def *node, struct location location)
{
    if (node->passes != PASSES_ENDLESS)
        mistake(loader->yaml, location,
                "a scatter node within this is endless, so this must be too");
}

const struct node_reader scatter_reader = {
    .noun = "a scatter node",
    .fields = fields,
    .begin = begin_scatter,
    .read = read_scatter,
    .measure = measure,
    .check_loop = check_loop,
    .describe_child = node_describe_only_child,
};
