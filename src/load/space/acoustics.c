#include "load/space/acoustics.h"
#include "dsp/convolution/impulse.h"
#include "load/space/impulse.h"

#include <stdlib.h>

#include "base/macros.h"
#include "load/schema/schema.h"
#include "load/space/floors.h"

static int by_size(const void *a, const void *b)
{
    return COMPARE(*(const float *)a, *(const float *)b);
}

static void read_rungs(struct loader *loader, const struct value *list, struct acoustics *acoustics)
{
    static const float usual[] = {250, 500, 1000, 2000, 4000, 8000};
    const struct field *field = field_find(acoustics_settings_fields, "muffle_rungs_hz");
    if (!value_is_given(list)) {
        memcpy(acoustics->rungs, usual, sizeof usual);
        acoustics->rung_count = COUNT_OF(usual);
    } else if (value_item_count(list) > MAX_RUNGS) {
        mistake(loader->yaml, list->location,
                "there are at most %d rungs; [] keeps the cutoff continuous", MAX_RUNGS);
    } else {
        acoustics->rung_count = value_item_count(list);
        for (uint32_t i = 0; i < acoustics->rung_count; i++)
            number_read_float(loader->yaml, value_item(list, i), field, &acoustics->rungs[i]);
        qsort(acoustics->rungs, acoustics->rung_count, sizeof(float), by_size);
    }
}

/* Returns false if the point is absent or has a mistake. */
static bool read_point(struct loader *loader, const struct value *value, const struct field *field,
                       struct vec3 *point)
{
    if (!value)
        return false;
    if (value->type != VALUE_LIST || value->count != 3) {
        value_refuse(loader->yaml, value, "three numbers, [x, y, z]");
        return false;
    }
    bool good = number_read_float(loader->yaml, value->items[0], field, &point->x);
    good &= number_read_float(loader->yaml, value->items[1], field, &point->y);
    good &= number_read_float(loader->yaml, value->items[2], field, &point->z);
    return good;
}

static void read_box(struct loader *loader, const struct value *value, struct box *box)
{
    const struct field *field = field_find(zone_fields, "box");
    if (!number_expect_pair(loader->yaml, value, "two corners, [[x, y, z], [x, y, z]]") ||
        !read_point(loader, value->items[0], field, &box->low) ||
        !read_point(loader, value->items[1], field, &box->high))
        return;
    for (int axis = 0; axis < 3; axis++) {
        float low = vec3_along(box->low, axis), high = vec3_along(box->high, axis);
        if (high <= low) {
            mistake(loader->yaml, value->location,
                    "the box is empty: its %c runs from %g to %g; the first corner must be the "
                    "lower on every axis",
                    "xyz"[axis], low, high);
            return;
        }
    }
}

/* One box may stand where a list of them is expected. */
static bool is_one_box(const struct value *list)
{
    const struct value *first = value_item_count(list) == 2 ? value_item(list, 0) : NULL;
    return value_is(first, VALUE_LIST) && first->count > 0 && first->items[0]->type == VALUE_TEXT;
}

static void read_boxes(struct loader *loader, struct symbol *zone)
{
    struct zone_def *def = zone->definition;
    const struct value *one = value_get(zone->body, "box"), *list = value_get(zone->body, "boxes");
    if (one || list)
        schema_forbid(loader->yaml, zone->body, "height", "without \"floor\"");
    if (one)
        schema_forbid(loader->yaml, zone->body, "boxes", "beside \"box\"");
    else if (is_one_box(list))
        one = list;
    def->box_count = one ? 1 : value_item_count(list);
    struct box *boxes = MODEL_NEW(loader, struct box, def->box_count);
    for (uint32_t i = 0; i < def->box_count; i++)
        read_box(loader, one ? one : value_item(list, i), &boxes[i]);
    def->boxes = boxes;
}

static void read_preset(struct loader *loader, struct symbol *preset)
{
    struct preset_def *def = preset->definition;
    schema_read(loader->yaml, preset->body, preset_fields, def);
    def->impulse = impulse_read(loader, value_get(preset->body, "impulse"));
    if (!def->impulse)
        return;
    schema_forbid(loader->yaml, preset->body, "decay", "beside \"impulse\", which has its own");
    def->decay = (float)def->impulse->frames / (float)def->impulse->rate;
}

static void read_zone(struct loader *loader, struct symbol *zone)
{
    struct zone_def *def = zone->definition;
    if (zone->id == OUTSIDE)
        return;
    bool has_good_keys = schema_read(loader->yaml, zone->body, zone_fields, def);
    if (value_get(zone->body, "floor"))
        floor_read(loader, zone, has_good_keys);
    else
        read_boxes(loader, zone);
    if (def->box_count == 0 && has_good_keys)
        mistake(loader->yaml, zone->location,
                "the zone \"%s\" needs a \"box\", \"boxes\" or a \"floor\"", zone->name);
    const struct symbol *preset =
        symbol_resolve(loader, value_get(zone->body, "preset"), SYMBOL_BIT(SYMBOL_PRESET));
    if (preset)
        def->preset = *(const struct preset_def *)preset->definition;
}

static void read_sides(struct loader *loader, const struct value *pair, struct portal_def *def)
{
    if (!pair || !number_expect_pair(loader->yaml, pair, "two zones, as in [hall, outside]"))
        return;
    const struct symbol *one = symbol_resolve(loader, pair->items[0], SYMBOL_BIT(SYMBOL_ZONE));
    const struct symbol *other = symbol_resolve(loader, pair->items[1], SYMBOL_BIT(SYMBOL_ZONE));
    if (!one || !other)
        return;
    if (one == other)
        mistake(loader->yaml, pair->location,
                "a portal joins two zones, but both of these are \"%s\"", one->name);
    def->zones[0] = one->id;
    def->zones[1] = other->id;
    def->is_surface = ((const struct zone_def *)one->definition)->medium !=
                      ((const struct zone_def *)other->definition)->medium;
}

static void read_portal(struct loader *loader, struct symbol *portal)
{
    struct portal_def *def = portal->definition;
    struct vec3 position = {0}, size = {0};
    if (portal->index == MAX_PORTALS && portal->bank == MAIN_PROJECT)
        mistake(loader->yaml, portal->location, "a project has at most 4,096 portals");
    schema_read(loader->yaml, portal->body, portal_fields, def);
    read_sides(loader, value_get(portal->body, "between"), def);
    read_point(loader, value_get(portal->body, "position"), field_find(portal_fields, "position"),
               &position);
    read_point(loader, value_get(portal->body, "size"), field_find(portal_fields, "size"), &size);
    double turn = 0;
    schema_double(loader->yaml, portal->body, portal_fields, "turn", &turn);
    /* Only Unity's axes turn from z towards x on the way from forward to right. */
    bool is_reversed = loader->model->settings.axes == AXES_UNITY;
    def->box =
        turned_box_around(position, size, is_reversed ? -turn : turn, loader->model->acoustics.up);
}

void acoustics_read_settings(struct loader *loader, const struct value *map)
{
    struct acoustics *acoustics = &loader->model->acoustics;
    schema_read(loader->yaml, map, acoustics_settings_fields, acoustics);
    read_rungs(loader, value_get(map, "muffle_rungs_hz"), acoustics);
    acoustics->up = loader->model->settings.axes == AXES_UNREAL ? 2 : 1;
    acoustics->has_unheard_loss = value_get(map, "unheard_loss_db") != NULL;
}

void acoustics_read_bus(struct loader *loader, const struct value *map)
{
    schema_read(loader->yaml, map, acoustics_fields, NULL);
    const struct symbol *bus =
        symbol_resolve(loader, value_get(map, "bus"), SYMBOL_BIT(SYMBOL_BUS));
    loader->model->acoustics.bus = bus ? bus->id : MASTER_BUS;
}

static int by_order(const void *a, const void *b)
{
    return COMPARE(((const struct map_item *)a)->order, ((const struct map_item *)b)->order);
}

/* Returns the items of the table's symbols, with those of `old` whose names are not `replaced`. */
static struct map_items merge_items(struct loader *loader, enum symbol_table_id id,
                                    struct map_items old, enum name_space space,
                                    const struct names *replaced)
{
    const struct symbol_table *table = &loader->tables[id];
    struct map_item *items = MODEL_NEW(loader, struct map_item, old.count + table->names.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < old.count; i++) {
        const char *name = model_name(loader->model, space, old.items[i].id);
        if (names_find(replaced, name, strlen(name)) == NO_ID)
            items[count++] = old.items[i];
    }
    for (uint32_t i = 0; i < table->names.count; i++) {
        const struct symbol *symbol = symbol_at(table, i);
        items[count++] =
            (struct map_item){symbol->id, symbol->bank, symbol->order, symbol->definition};
    }
    qsort(items, count, sizeof *items, by_order);
    return (struct map_items){items, count};
}

void acoustics_publish(struct loader *loader, const struct names *replaced)
{
    struct model *model = loader->model;
    model->zones = merge_items(loader, TABLE_ZONES, model->zones, NAMES_ZONE, replaced);
    model->portals = merge_items(loader, TABLE_PORTALS, model->portals, NAMES_PORTAL, replaced);
}

void acoustics_read(struct loader *loader)
{
    symbols_read_each(loader, SYMBOL_PRESET, read_preset);
    symbols_read_each(loader, SYMBOL_ZONE, read_zone);
    symbols_read_each(loader, SYMBOL_PORTAL, read_portal);
}
