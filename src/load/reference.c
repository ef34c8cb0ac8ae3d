/* Reads the nodes that stand for a named sound, or for another event's. */
#include "load/kinds.h"
#include "load/variables.h"

void sound_read(struct loader *loader, struct node_def *node, const struct value *content,
                const struct value *map)
{
    (void)map;
    struct declaration *sound = catalog_need(loader, content, SORT_BIT(SORT_SOUND));
    if (!sound)
        return;
    const struct node_def **child = MODEL_NEW(loader, const struct node_def *, 1);
    *child = sound->definition;
    node->children = child;
    node->child_count = 1;
}

static struct override read_override(struct loader *loader, const struct entry *entry)
{
    /* Setting a parameter is not reading it, so the event does not need it. */
    const struct declaration *parameter =
        catalog_resolve(loader, entry->key, SORT_BIT(SORT_PARAMETER));
    struct override override = {parameter ? parameter->id : NO_ID, .automation.parameter = NO_ID};
    if (parameter && ((const struct variable_def *)parameter->definition)->global)
        mistake(loader, entry->key->place, "\"%s\" is global, so it cannot be set for one sound",
                parameter->name);
    if (entry->value->type == VALUE_MAP)
        override.automation = variable_read_automation(loader, entry->value, parameter);
    else if (parameter)
        variable_read_value(loader, parameter, entry->value, parameter->name, &override.value);
    return override;
}

void reference_read(struct loader *loader, struct node_def *node, const struct value *content,
                    const struct value *map)
{
    const struct declaration *event = catalog_need(loader, content, SORT_BIT(SORT_EVENT));
    if (event) {
        node->children = &((const struct event_def *)event->definition)->root;
        node->child_count = 1;
    }
    const struct value *set = value_get(map, "set");
    uint32_t count = value_entry_count(loader, set, "parameters and values, as in {rpm: 800}");
    struct override *overrides = MODEL_NEW(loader, struct override, count);
    for (uint32_t i = 0; i < count; i++)
        overrides[i] = read_override(loader, &set->entries[i]);
    node->reference = (struct reference_def){overrides, count};
}
