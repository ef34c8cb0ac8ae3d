#include "load/space/floors.h"

#include "load/schema/schema.h"

static bool read_pair(struct yaml_context *yaml, const struct value *value, const char *key,
                      const char *wanted, float *first, float *second)
{
    const struct field *field = field_find(zone_fields, key);
    if (!number_expect_pair(yaml, value, wanted))
        return false;
    bool has_first = number_read_float(yaml, value->items[0], field, first);
    return number_read_float(yaml, value->items[1], field, second) && has_first;
}

static bool is_same_corner(struct vec2 one, struct vec2 other)
{
    return one.a == other.a && one.b == other.b;
}

/* Many tools repeat the first corner at the end, so a corner that repeats its neighbour is dropped.
 */
static uint32_t drop_repeats(struct vec2 *corners, uint32_t count)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (!is_same_corner(corners[i], corners[kept - 1]))
            corners[kept++] = corners[i];
    }
    return kept - (kept > 1 && is_same_corner(corners[0], corners[kept - 1]));
}

static const char *edge_text(struct yaml_context *yaml, struct polygon floor, uint32_t edge)
{
    struct vec2 from = floor.corners[edge], to = polygon_after(floor, edge);
    return scratch_format(yaml, "from [%g, %g] to [%g, %g]", from.a, from.b, to.a, to.b);
}

/* The floor has no corners if they cannot be read. */
static struct polygon read_corners(struct loader *loader, const struct value *list)
{
    struct yaml_context *yaml = loader->yaml;
    if (list->type != VALUE_LIST) {
        value_refuse(yaml, list, "a list of corners, [[a, b], [a, b], [a, b]]");
        return (struct polygon){0};
    }
    if (list->count < MIN_FLOOR_CORNERS || list->count > MAX_FLOOR_CORNERS) {
        mistake(yaml, list->location, "a floor has %d to %d corners, but this has %u",
                MIN_FLOOR_CORNERS, MAX_FLOOR_CORNERS, list->count);
        return (struct polygon){0};
    }
    const char *wanted =
        loader->model->acoustics.up == 1 ? "two numbers, [x, z]" : "two numbers, [x, y]";
    struct vec2 *corners = MODEL_NEW(loader, struct vec2, list->count);
    bool good = true;
    for (uint32_t i = 0; i < list->count; i++)
        good &= read_pair(yaml, list->items[i], "floor", wanted, &corners[i].a, &corners[i].b);
    if (!good)
        return (struct polygon){0};

    struct polygon floor = {corners, drop_repeats(corners, list->count)};
    uint32_t edges[2];
    if (polygon_crosses_itself(floor, edges))
        mistake(yaml, list->location,
                "the floor's edges cross or touch: the one %s, and the one %s",
                edge_text(yaml, floor, edges[0]), edge_text(yaml, floor, edges[1]));
    else if (polygon_area(floor) == 0)
        mistake(yaml, list->location, "the floor has no area: its corners are all in one line");
    return floor;
}

void floor_read(struct loader *loader, struct symbol *zone, bool has_good_keys)
{
    struct yaml_context *yaml = loader->yaml;
    struct zone_def *def = zone->definition;
    const struct value *height = value_get(zone->body, "height");
    float low = 0, high = 0;
    schema_forbid(yaml, zone->body, "box", "beside \"floor\"");
    schema_forbid(yaml, zone->body, "boxes", "beside \"floor\"");
    def->floor = read_corners(loader, value_get(zone->body, "floor"));
    if (!height && has_good_keys)
        mistake(yaml, zone->location,
                "the zone \"%s\" has a \"floor\", so it needs a \"height\", [low, high]",
                zone->name);
    if (height && read_pair(yaml, height, "height", "two heights, [low, high]", &low, &high) &&
        high <= low)
        mistake(yaml, height->location,
                "the height runs from %g to %g; the first must be the lower", low, high);

    struct box *bounds = MODEL_NEW(loader, struct box, 1);
    *bounds = polygon_bounds(def->floor, low, high, loader->model->acoustics.up);
    def->boxes = bounds;
    def->box_count = 1;
}
