/* A sound node plays a named sound, as its one child. An event node, or reference, plays the root
 * of another event, and can set its parameters. */
#include "load/audio/clip_groups.h"
#include "load/audio/lost_members.h"
#include "load/nodes/segment.h"
#include "load/variables/variable_use.h"

static const struct field sound_fields[] = {
    {"sound", .form = &text_form, .help = "Plays this node from sounds."},
    {0},
};
static const struct field fields[] = {
    {"event", .form = &text_form, .help = "Plays this event's sound, without its event keys."},
    {"set", .form = BY_NAME(ONE_OF(&automation_form, &text_form)),
     .help = "Fixes these parameters for everything below, or makes them follow others."},
    {0},
};

static void read_sound(struct loader *loader, const struct node_draft *draft)
{
    struct symbol *sound = symbol_need(loader, draft->content, SYMBOL_BIT(SYMBOL_SOUND));
    if (!sound)
        return;
    clip_groups_add_tree(loader, sound);
    node_set_only_child(loader, draft->node, sound->definition);
}

const struct node_reader sound_reader = {
    .noun = "a reference to a sound",
    .fields = sound_fields,
    .read = read_sound,
    .forwards_loop = true,
    .passes_bars = true,
    .describe_child = node_describe_only_child,
};

static struct override read_override(struct loader *loader, const struct entry *entry)
{
    /* Setting a parameter is not reading it, so the event does not need it. */
    const struct symbol *parameter =
        symbol_resolve(loader, entry->key, SYMBOL_BIT(SYMBOL_PARAMETER));
    struct override override = {parameter ? parameter->id : NO_ID, .automation.parameter = NO_ID};
    if (parameter && ((const struct variable_def *)parameter->definition)->global)
        mistake(loader->yaml, entry->key->location,
                "\"%s\" is global, so it cannot be set for one sound", parameter->name);
    if (entry->value->type == VALUE_MAP)
        override.automation = variable_read_automation(loader, entry->value, parameter);
    else if (parameter)
        variable_read_value(loader, parameter, entry->value, parameter->name, &override.value);
    return override;
}

static void read_event(struct loader *loader, const struct node_draft *draft)
{
    struct node_def *node = draft->node;
    if (lost_member_skip(loader, draft->content)) {
        node_make_empty(node);
        node->lost.is_member = true;
        return;
    }
    struct symbol *event = symbol_need(loader, draft->content, SYMBOL_BIT(SYMBOL_EVENT));
    if (event) {
        clip_groups_add_tree(loader, event);
        node->children = &((const struct event_def *)event->definition)->root;
        node->child_count = 1;
    }
    const struct value *set = value_get(draft->map, "set");
    uint32_t count =
        value_entry_count(loader->yaml, set, "parameters and values, as in {rpm: 800}");
    struct override *overrides = MODEL_NEW(loader, struct override, count);
    for (uint32_t i = 0; i < count; i++)
        overrides[i] = read_override(loader, &set->entries[i]);
    node->reference = (struct reference_def){event ? event->definition : NULL, overrides, count};
}

/* The other event's own plays keep its tempo as a whole. Here a segment must do so. */
static void finish_event(struct loader *loader, struct node_def *node, const struct value *map)
{
    (void)map;
    const struct event_def *event = node->reference.event;
    if (!event->tempo)
        return;
    struct node_def *segment = MODEL_NEW(loader, struct node_def, 1);
    struct node_def *content = MODEL_NEW(loader, struct node_def, 1);
    *content = *event->root;
    segment_wrap(loader, segment, content, event->tempo);
    node_set_only_child(loader, node, segment);
}

static void measure(const struct node_def *node, struct subtree_facts *subtree)
{
    subtree->overrides |= node->reference.override_count > 0;
}

const struct node_reader event_reader = {
    .noun = "a reference to an event",
    .fields = fields,
    .read = read_event,
    .finish = finish_event,
    .forwards_loop = true,
    .passes_bars = true,
    .measure = measure,
    .describe_child = node_describe_only_child,
};
