/* Reads what steers a timeline's cursor: markers, jumps, loops and sustain points. */
#include <stdlib.h>

#include "base/macros.h"
#include "load/kinds.h"
#include "load/property_inputs.h"

struct markers {
    struct names names;
    struct marker_def *defs; /* by id in `names` */
};

static struct markers read_markers(struct loader *loader, const struct value *map)
{
    const struct field *field = field_find(node_kind_fields[NODE_TIMELINE], "markers");
    uint32_t count = value_entry_count(loader, map, "names and times, as in {chorus: 16}");
    struct markers markers = {.defs = MODEL_NEW(loader, struct marker_def, count)};
    for (uint32_t i = 0; i < count; i++) {
        const struct value *name = map->entries[i].key;
        name_read(loader, name, "marker", false);
        struct marker_def *def =
            &markers.defs[names_intern(&markers.names, &loader->scratch, name->text)];
        def->name = loader_intern(loader, NAMES_LABEL, name->text);
        number_read(loader, map->entries[i].value, field, &def->at);
    }
    return markers;
}

static double read_target(struct loader *loader, const struct value *map,
                          const struct markers *markers)
{
    const struct value *value = value_get(map, "target");
    const char *name = value_text(loader, value, "a marker or a time");
    uint32_t index = name ? names_find(&markers->names, name, strlen(name)) : NO_ID;
    double target = 0;
    if (index != NO_ID) {
        target = markers->defs[index].at;
    } else if (number_is_meant(value)) {
        form_double(loader, map, jump_fields, "target", &target);
    } else if (name) {
        mistake(loader, value->place, "unknown marker \"%s\"", name);
        suggest_among(loader, name, markers->names.texts, markers->names.count);
    }
    return target;
}

static void read_ends(struct loader *loader, const struct value *map, struct jump_def *jump)
{
    bool has_from = form_double(loader, map, jump_fields, "from", &jump->from);
    if (form_double(loader, map, jump_fields, "to", &jump->to) && has_from &&
        jump->to <= jump->from)
        mistake(loader, value_get(map, "to")->place, "to (%g s) must be after from (%g s)",
                jump->to, jump->from);
}

static struct jump_def read_jump(struct loader *loader, const struct value *map,
                                 const struct markers *markers)
{
    static const char *const span_keys[] = {"from", "to", "quantize"};
    struct jump_def jump = {0};
    bool has_good_keys = form_read(loader, map, jump_fields, &jump);
    jump.target = read_target(loader, map, markers);
    jump.when = conditions_read(loader, value_get(map, "when"));
    if (value_get(map, "at")) {
        for (size_t i = 0; i < COUNT_OF(span_keys); i++)
            form_forbid(loader, map, span_keys[i], "in a jump that has \"at\"");
        form_double(loader, map, jump_fields, "at", &jump.from);
        jump.to = jump.from;
        return jump;
    }
    if (has_good_keys && !(value_get(map, "from") && value_get(map, "to")))
        mistake(loader, map->place, "a jump needs \"at\", or both \"from\" and \"to\"");
    read_ends(loader, map, &jump);
    if (jump.quantize != QUANTIZE_NONE)
        loader->reading->needs_grid = value_get(map, "quantize")->place;
    return jump;
}

static struct jump_def read_loop(struct loader *loader, const struct value *map)
{
    struct jump_def span = {0};
    form_read(loader, map, loop_fields, NULL);
    read_ends(loader, map, &span);
    return (struct jump_def){span.to, span.to, .target = span.from, .is_loop = true,
                             .when = conditions_read(loader, value_get(map, "when"))};
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return COMPARE(a, b);
}

static void read_sustains(struct loader *loader, struct timeline_def *def, const struct value *list)
{
    const struct field *field = field_find(node_kind_fields[NODE_TIMELINE], "sustain");
    double *times = MODEL_NEW(loader, double, value_item_count(list));
    uint32_t count = 0;
    for (uint32_t i = 0; i < value_item_count(list); i++)
        count += number_read(loader, value_item(list, i), field, &times[count]);
    qsort(times, count, sizeof *times, compare_times);
    for (uint32_t i = 1; i < count; i++) {
        if (times[i] == times[i - 1])
            mistake(loader, list->place, "there are two sustain points at %g s", times[i]);
    }
    def->sustains = times;
    def->sustain_count = count;
}

void timeline_read_logic(struct loader *loader, struct timeline_def *def, const struct value *map)
{
    struct markers markers = read_markers(loader, value_get(map, "markers"));
    def->markers = markers.defs;
    def->marker_count = markers.names.count;

    const struct value *jumps = value_get(map, "jumps"), *loops = value_get(map, "loops");
    struct jump_def *all =
        MODEL_NEW(loader, struct jump_def, value_item_count(jumps) + value_item_count(loops));
    uint32_t count = 0;
    for (uint32_t i = 0; i < value_item_count(jumps); i++)
        all[count++] = read_jump(loader, value_item(jumps, i), &markers);
    for (uint32_t i = 0; i < value_item_count(loops); i++)
        all[count++] = read_loop(loader, value_item(loops, i));
    def->jumps = all;
    def->jump_count = count;
    read_sustains(loader, def, value_get(map, "sustain"));
}
