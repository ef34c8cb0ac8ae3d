#include "load/variables/conditions.h"

#include "base/units.h"
#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

static void read_label_condition(struct loader *loader, const struct symbol *variable,
                                 const struct value *list, struct condition *condition)
{
    /* A lone `null` may be a label, and anything else that is empty is a mistake. */
    uint32_t count = list->type == VALUE_LIST ? list->count : 1;
    uint32_t *labels = MODEL_NEW(loader, uint32_t, count);
    if (count == 0)
        mistake(loader->yaml, list->location, "at least one label is needed");
    for (uint32_t i = 0; i < count; i++)
        labels[i] = variable_read_label(loader, variable, value_item(list, i));
    condition->labels = labels;
    condition->label_count = count;
}

static void read_condition(struct loader *loader, const struct entry *entry,
                           struct condition *condition)
{
    const struct symbol *variable = symbol_need(loader, entry->key, ANY_VARIABLE);
    if (!variable || variable->faulty)
        return;
    condition->variable = variable->id;
    if (variable->labels.count > 0) {
        read_label_condition(loader, variable, entry->value, condition);
        return;
    }
    struct field field = {variable->name, .unit = variable_unit(variable), .min = -INFINITY,
                          .max = INFINITY};
    double low = 0, high = 0;
    number_read_span(loader->yaml, entry->value, &field, &low, &high);
    condition->low = (float)clamp(low, -2 * FIELD_HUGE, 2 * FIELD_HUGE);
    condition->high = (float)clamp(high, -2 * FIELD_HUGE, 2 * FIELD_HUGE);
}

struct conditions conditions_read(struct loader *loader, const struct value *map)
{
    uint32_t count = value_entry_count(loader->yaml, map, "conditions, as in {floor: wood}");
    struct condition *items = count ? MODEL_NEW(loader, struct condition, count) : NULL;
    for (uint32_t i = 0; i < count; i++)
        read_condition(loader, &map->entries[i], &items[i]);
    return (struct conditions){items, count};
}
