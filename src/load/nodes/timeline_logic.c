#include "load/nodes/timeline_logic.h"

#include <stdlib.h>

#include "base/macros.h"
#include "load/music/tempo_reader.h"
#include "load/schema/field_rows.h"
#include "load/schema/schema.h"
#include "load/variables/conditions.h"

const struct field loop_fields[] = {
    {"from", DURATION, .required = true, .form = &number_form, .help = "The start of the loop."},
    {"to", DURATION, .required = true, .form = &number_form, .help = "The end of the loop."},
    {"when", .form = &conditions_form, .help = "The cursor returns only if these conditions hold."},
    {0},
};

#define AT(member) .offset = offsetof(struct jump_def, member)
const struct field jump_fields[] = {
    {"at", DURATION, .form = &number_form, .help = "Jumps when the cursor reaches this time."},
    {"from", DURATION, .form = &number_form,
     .help = "In place of at: the start of a span in which it jumps as soon as it may."},
    {"to", DURATION, .form = &number_form, .help = "The end of that span."},
    {"target", DURATION, .required = true, .form = &text_form,
     .help = "The marker or the time that it jumps to."},
    {"when", .form = &conditions_form, .help = "It jumps only if these conditions hold."},
    {"quantize", FIELD_WORD, AT(quantize), QUANTIZE_WORDS,
     .help = "A jump from a span waits for this line of the tempo."},
    {"fade", FIELD_DURATION, AT(fade), DURATION, .help = "A crossfade that begins at the jump."},
    {0},
};
#undef AT

struct markers {
    struct names names;
    struct marker_def *defs; /* The markers are by id in `names`. */
};

static struct markers read_markers(struct loader *loader, const struct value *map,
                                   const struct field *field)
{
    uint32_t count = value_entry_count(loader->yaml, map, "names and times, as in {chorus: 16}");
    struct markers markers = {.defs = MODEL_NEW(loader, struct marker_def, count)};
    for (uint32_t i = 0; i < count; i++) {
        const struct value *name = map->entries[i].key;
        name_read(loader->yaml, name, "marker", false);
        struct marker_def *def =
            &markers.defs[names_intern(&markers.names, &loader->yaml->scratch, name->text)];
        def->name = loader_intern(loader, NAMES_LABEL, name->text);
        place_read(loader->yaml, map->entries[i].value, field, &def->at);
    }
    return markers;
}

static bool read_place(struct loader *loader, const struct value *map, const char *key,
                       double *seconds)
{
    return place_read(loader->yaml, value_get(map, key), field_find(jump_fields, key), seconds);
}

static double read_target(struct loader *loader, const struct value *map,
                          const struct markers *markers)
{
    const struct value *value = value_get(map, "target");
    const char *name = value_text(loader->yaml, value, "a marker or a time");
    uint32_t index = name ? names_find(&markers->names, name, strlen(name)) : NO_ID;
    double target = 0;
    if (index != NO_ID) {
        target = markers->defs[index].at;
    } else if (number_is_meant(value)) {
        read_place(loader, map, "target", &target);
    } else if (name) {
        mistake(loader->yaml, value->location, "unknown marker \"%s\"", name);
        suggest_among(loader->yaml, name, markers->names.texts, markers->names.count);
    }
    return target;
}

static void read_ends(struct loader *loader, const struct value *map, struct jump_def *jump)
{
    bool has_from = read_place(loader, map, "from", &jump->from);
    if (read_place(loader, map, "to", &jump->to) && has_from && jump->to <= jump->from)
        mistake(loader->yaml, value_get(map, "to")->location, "to (%g s) must be after from (%g s)",
                jump->to, jump->from);
}

static struct jump_def read_jump(struct loader *loader, const struct value *map,
                                 const struct markers *markers)
{
    static const char *const span_keys[] = {"from", "to", "quantize"};
    struct jump_def jump = {0};
    bool has_good_keys = schema_read(loader->yaml, map, jump_fields, &jump);
    jump.target = read_target(loader, map, markers);
    jump.when = conditions_read(loader, value_get(map, "when"));
    if (value_get(map, "at")) {
        for (size_t i = 0; i < COUNT_OF(span_keys); i++)
            schema_forbid(loader->yaml, map, span_keys[i], "in a jump that has \"at\"");
        read_place(loader, map, "at", &jump.from);
        jump.to = jump.from;
        jump.is_musical = number_is_musical(value_get(map, "at"), NULL);
        return jump;
    }
    if (has_good_keys && !(value_get(map, "from") && value_get(map, "to")))
        mistake(loader->yaml, map->location, "a jump needs \"at\", or both \"from\" and \"to\"");
    read_ends(loader, map, &jump);
    if (jump.quantize != QUANTIZE_NONE)
        loader->current->needs_grid = value_get(map, "quantize")->location;
    return jump;
}

static struct jump_def read_loop(struct loader *loader, const struct value *map)
{
    struct jump_def span = {0};
    schema_read(loader->yaml, map, loop_fields, NULL);
    read_ends(loader, map, &span);
    return (struct jump_def){span.to,
                             span.to,
                             .target = span.from,
                             .is_loop = true,
                             .is_musical = number_is_musical(value_get(map, "to"), NULL),
                             .when = conditions_read(loader, value_get(map, "when"))};
}

static int compare_times(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return COMPARE(a, b);
}

static void read_sustains(struct loader *loader, struct timeline_def *def, const struct value *list,
                          const struct field *field)
{
    double *times = MODEL_NEW(loader, double, value_item_count(list));
    uint32_t count = 0;
    for (uint32_t i = 0; i < value_item_count(list); i++)
        count += place_read(loader->yaml, value_item(list, i), field, &times[count]);
    qsort(times, count, sizeof *times, compare_times);
    for (uint32_t i = 1; i < count; i++) {
        if (times[i] == times[i - 1])
            mistake(loader->yaml, list->location, "there are two sustain points at %g s", times[i]);
    }
    def->sustains = times;
    def->sustain_count = count;
}

void timeline_logic_read(struct loader *loader, struct timeline_def *def, const struct value *map,
                         const struct field *fields)
{
    struct markers markers =
        read_markers(loader, value_get(map, "markers"), field_find(fields, "markers"));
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
    read_sustains(loader, def, value_get(map, "sustain"), field_find(fields, "sustain"));
}
