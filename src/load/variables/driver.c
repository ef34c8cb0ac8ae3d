#include "load/variables/driver.h"

#include <stdlib.h>

#include "load/schema/schema.h"
#include "load/variables/variable_use.h"

struct border {
    float start;
    const struct value *label;
};

static int compare_borders(const void *first, const void *second)
{
    const struct border *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return location_compare(a->label->location, b->label->location);
}

/* Returns the borders in rising order, or NULL after a mistake. */
static const struct border *read_borders(struct loader *loader, const struct value *ranges,
                                         uint32_t count, enum unit unit)
{
    struct field field = *field_find(driver_fields, "ranges");
    field.unit = unit;
    struct border *borders = SCRATCH_NEW(loader->yaml, struct border, count);
    bool good = true;
    for (uint32_t i = 0; i < count; i++) {
        borders[i].label = ranges->entries[i].key;
        good &=
            number_read_float(loader->yaml, ranges->entries[i].value, &field, &borders[i].start);
    }
    qsort(borders, count, sizeof *borders, compare_borders);
    for (uint32_t i = 1; good && i < count; i++) {
        if (borders[i].start == borders[i - 1].start)
            mistake(loader->yaml, borders[i].label->location, "\"%s\" and \"%s\" both start at %g",
                    borders[i - 1].label->text, borders[i].label->text, borders[i].start);
    }
    return good ? borders : NULL;
}

const struct value *driver_read(struct loader *loader, const struct value *map,
                                struct driver *driver)
{
    const struct symbol *input = variable_read_input(loader, value_get(map, "parameter"));
    enum unit unit = input ? variable_unit(input) : UNIT_NONE;
    struct field hysteresis = *field_find(driver_fields, "hysteresis");
    hysteresis.unit = unit;
    number_read_float(loader->yaml, value_get(map, "hysteresis"), &hysteresis, &driver->hysteresis);
    driver->parameter = input ? input->id : NO_ID;
    if (input && input->faulty)
        mistake_again(loader->yaml);

    const struct value *ranges = value_get(map, "ranges");
    if (!ranges)
        return NULL;
    uint32_t count =
        value_entry_count(loader->yaml, ranges, "labels and starts, as in {walk: 0, run: 3}");
    if (count == 0 && (ranges->is_null || ranges->type == VALUE_MAP))
        mistake(loader->yaml, ranges->location, "at least one label is needed");
    const struct border *borders = count ? read_borders(loader, ranges, count, unit) : NULL;
    if (!borders)
        return NULL;

    float *starts = MODEL_NEW(loader, float, count);
    const struct value **labels = SCRATCH_NEW(loader->yaml, const struct value *, count);
    for (uint32_t i = 0; i < count; i++) {
        starts[i] = borders[i].start;
        labels[i] = borders[i].label;
    }
    driver->starts = starts;
    struct value *list = SCRATCH_NEW(loader->yaml, struct value, 1);
    *list =
        (struct value){VALUE_LIST, .count = count, .location = ranges->location, .items = labels};
    return list;
}
