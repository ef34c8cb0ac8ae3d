/* A switch plays the child that a selector or a labeled parameter names. */
#include <math.h>

#include "load/music/transitions.h"
#include "load/nodes/node_reader.h"
#include "load/nodes/subtree.h"
#include "load/variables/variable_use.h"

static const struct field fields[] = {
    {"switch", .form = BY_NAME(&node_form),
     .help = "A node for each label. The one for the label in force plays."},
    {"selector", .required = true, .form = &text_form,
     .help = "The selector or labeled parameter that chooses the case."},
    {"default", .form = &node_form, .help = "The case for any other label, or for none."},
    {"on_change", FIELD_WORD, NODE_MEMBER(switch_.on_change),
     WORDS("next_play", "crossfade", "restart", "transition"),
     .help = "What a change of label does while the switch plays."},
    {"fade", FIELD_DOUBLE, NODE_MEMBER(switch_.fade), DURATION, .initial = 0.15,
     .help = "The length of a crossfade or a transition."},
    {"shape", FIELD_WORD, NODE_MEMBER(switch_.shape), FADE_SHAPE,
     .help = "The shape of a crossfade or a transition."},
    {"change_at", FIELD_WORD, NODE_MEMBER(switch_.change_at), QUANTIZE_WORDS,
     .help = "A change of case waits for this line of the tempo."},
    {"transitions", .form = LIST_OF(MAP("transition", transition_fields)),
     .help = "Rules for a change of label, of which the first that fits decides."},
    {0},
};

static const struct field *const nested_fields[] = {transition_fields, marker_choice_fields, NULL};

static const struct symbol *read_selector(struct loader *loader, const struct value *name)
{
    const struct symbol *selector = symbol_need(loader, name, ANY_VARIABLE);
    if (!selector || selector->faulty || selector->labels.count > 0)
        return selector;
    mistake(loader->yaml, name->location, "the parameter \"%s\" has no labels to switch by",
            selector->name);
    return NULL;
}

static void check_change(struct loader *loader, const struct switch_def *def,
                         const struct value *map)
{
    static const char *const live_keys[] = {"fade", "shape", "change_at"};
    const struct value *mode = value_get(map, "on_change"), *fade = value_get(map, "fade");
    if (!def->transitions && (!mode || value_is_word(mode, "next_play"))) {
        for (size_t i = 0; i < COUNT_OF(live_keys); i++)
            schema_forbid(loader->yaml, map, live_keys[i],
                          "unless on_change is crossfade, restart or transition");
    } else if (def->on_change == CHANGE_RESTART) {
        if (!def->transitions)
            schema_forbid(loader->yaml, map, "shape", "when on_change is restart");
        if (fade && def->fade > 0)
            warning(loader->yaml, fade->location,
                    "restart does not fade; only \"fade: 0\" changes it");
    }
    if (def->change_at != QUANTIZE_NONE)
        loader->current->needs_grid = value_get(map, "change_at")->location;
}

static void begin_switch(struct loader *loader, struct node_draft *draft)
{
    const struct value *cases = draft->content, *fallback = value_get(draft->map, "default");
    draft->input = read_selector(loader, value_get(draft->map, "selector"));
    uint32_t count = value_entry_count(loader->yaml, cases, "cases, as in {wood: step.wav}");
    uint32_t *labels = MODEL_NEW(loader, uint32_t, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const struct entry *entry = &cases->entries[i];
        labels[i] = draft->input ? variable_read_label(loader, draft->input, entry->key) : NO_ID;
        *SCRATCH_PUSH(loader->yaml, &draft->children, const struct value *) = entry->value;
    }
    labels[count] = NO_ID;
    if (value_is_given(fallback))
        *SCRATCH_PUSH(loader->yaml, &draft->children, const struct value *) = fallback;
    if (draft->children.count == 0 && (cases->is_null || cases->type == VALUE_MAP))
        mistake(loader->yaml, cases->location, "at least one case is needed");
    draft->node->switch_.labels = labels;
    transitions_list_vias(loader, value_get(draft->map, "transitions"), &draft->children);
}

static void read_switch(struct loader *loader, const struct node_draft *draft)
{
    struct switch_def *def = &draft->node->switch_;
    def->selector = draft->input ? draft->input->id : NO_ID;
    def->fade_is_musical = number_is_musical(value_get(draft->map, "fade"), NULL);
    const struct value *rules = value_get(draft->map, "transitions");
    if (value_is_given(rules))
        def->transitions = transitions_read(loader, rules, draft->input, draft->node->child_count);
    if (def->transitions && def->on_change == CHANGE_NEXT_PLAY)
        def->on_change = CHANGE_CROSSFADE;
    check_change(loader, def, draft->map);
}

static void finish_switch(struct loader *loader, struct node_def *node, const struct value *map)
{
    if (!node->switch_.transitions)
        return;
    subtree_of(node);
    transitions_finish(loader, node, value_get(map, "transitions"), loader->yaml->tempo != NULL);
}

/* Only one child leads at a time, so each may have a timeline. */
static void count_timelines_once(const struct node_def *node, struct subtree_facts *subtree)
{
    subtree->timelines = 0;
    for (uint32_t i = 0; i < node->child_count; i++)
        subtree->timelines = MAX(subtree->timelines, node->children[i]->subtree.timelines);
}

/* While a live switch changes, the old case and the new one both run. */
static void measure(const struct node_def *node, struct subtree_facts *subtree)
{
    if (node->switch_.on_change != CHANGE_NEXT_PLAY)
        subtree->running *= 2;
    if (!node->switch_.transitions)
        return;
    count_timelines_once(node, subtree);
    subtree->has_score = subtree->ends_on_bar = true;
    subtree->pickup = 0;
    for (uint32_t i = 0; i < switch_case_count(node); i++) {
        subtree->pickup = fmaxf(subtree->pickup, node->children[i]->subtree.pickup);
        subtree->ends_on_bar &= node->children[i]->subtree.ends_on_bar;
    }
}

static struct child_description describe_child(const struct model *model,
                                               const struct node_def *node, uint32_t index)
{
    if (index >= switch_case_count(node))
        return (struct child_description){.label = "via"};
    uint32_t label = node->switch_.labels[index];
    return (struct child_description){
        .label = label == NO_ID ? "default" : model_name(model, NAMES_LABEL, label)};
}

const struct node_reader switch_reader = {
    .noun = "a switch",
    .fields = fields,
    .nested_fields = nested_fields,
    .begin = begin_switch,
    .read = read_switch,
    .finish = finish_switch,
    .passes_bars = true,
    .measure = measure,
    .describe_child = describe_child,
};

/* The switches that paths make */

/* The cases are clips, further such switches, or stand for a missing file. */
static double longest_case(const struct node_def *node)
{
    double seconds = 0;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct node_def *child = node->children[i];
        seconds = fmax(seconds,
                       child->kind == NODE_CLIP ? clip_reader.length(child) : longest_case(child));
    }
    return seconds;
}

const struct node_reader clip_switch_reader = {
    .forwards_loop = true, .can_be_synchronous = true, .length = longest_case};

/* The cases are all one container as it was written. */
const struct node_reader glob_switch_reader = {.passes_bars = true,
                                               .measure = count_timelines_once};
