/* An event node, or reference, plays the root of another event and can set its parameters. */
#include "load/audio/clip_groups.h"
#include "load/nodes/node_reader.h"
#include "load/variables/variable_use.h"

static const struct field fields[] = {{.key = "event"}, {.key = "set"}, {0}};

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

static void measure(const struct node_def *node, struct subtree_facts *subtree)
{
    subtree->overrides |= node->reference.override_count > 0;
}

const struct node_reader event_reader = {
    .noun = "a reference to an event",
    .fields = fields,
    .read = read_event,
    .forwards_loop = true,
    .measure = measure,
    .describe_child = node_describe_only_child,
};
