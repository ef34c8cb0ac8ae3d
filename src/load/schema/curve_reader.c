#include "load/schema/curve_reader.h"

#include <math.h>

#include "load/schema/schema.h"

/* A slope that is not given is NaN. */
struct written_point {
    struct curve_point at;
    float slope_in, slope_out;
};

static bool read_y(struct yaml_context *yaml, const struct value *value, const struct field *field,
                   float *y)
{
    double read = 0;
    if (!number_read(yaml, value, field, &read))
        return false;
    *y = (float)(field->unit == UNIT_HZ   ? log2(read)
                 : field->unit == UNIT_DB ? number_finite_db(read)
                                          : read);
    return true;
}

bool curve_read_flat(struct yaml_context *yaml, const struct value *value,
                     const struct field *field, struct curve *curve)
{
    struct curve_point *point = ARENA_NEW(yaml->results, struct curve_point, 1);
    if (!read_y(yaml, value, field, &point->y))
        return false;
    *curve = (struct curve){point, 1, field->unit == UNIT_HZ, NULL};
    return true;
}

static void read_slopes(struct yaml_context *yaml, const struct value *map,
                        struct written_point *point)
{
    if (!value_get(map, "slope")) {
        schema_number(yaml, map, curve_point_fields, "slope_in", &point->slope_in);
        schema_number(yaml, map, curve_point_fields, "slope_out", &point->slope_out);
        return;
    }
    schema_forbid(yaml, map, "slope_in", "beside \"slope\", which is for both sides");
    schema_forbid(yaml, map, "slope_out", "beside \"slope\", which is for both sides");
    schema_number(yaml, map, curve_point_fields, "slope", &point->slope_in);
    point->slope_out = point->slope_in;
}

static bool read_point(struct yaml_context *yaml, const struct value *value, enum unit x_unit,
                       const struct field *field, struct written_point *point)
{
    const struct field x_field = {"x", .unit = x_unit, .min = -FIELD_HUGE, .max = FIELD_HUGE};
    bool is_map = value->type == VALUE_MAP;
    *point = (struct written_point){.slope_in = NAN, .slope_out = NAN};
    if (is_map ? !schema_read(yaml, value, curve_point_fields, NULL)
               : !number_expect_pair(yaml, value, "a point [x, y]"))
        return false;
    if (is_map)
        read_slopes(yaml, value, point);
    bool has_x = number_read_float(yaml, is_map ? value_get(value, "x") : value->items[0], &x_field,
                                   &point->at.x);
    return read_y(yaml, is_map ? value_get(value, "y") : value->items[1], field, &point->at.y) &&
           has_x;
}

/* Returns NULL if every segment is straight. */
static const struct curve_bends *bends_of(struct arena *arena, const struct written_point *points,
                                          uint32_t count, const struct field *field)
{
    bool has_slope = false;
    for (uint32_t i = 0; i + 1 < count; i++)
        has_slope |= !isnan(points[i].slope_out) || !isnan(points[i + 1].slope_in);
    if (!has_slope)
        return NULL;

    struct curve_bend *segments = ARENA_NEW(arena, struct curve_bend, count - 1);
    for (uint32_t i = 0; i + 1 < count; i++)
        segments[i] = curve_bend_create(points[i].at, points[i + 1].at, points[i].slope_out,
                                        points[i + 1].slope_in);
    double min = field->unit == UNIT_DB ? fmax(field->min, LEAST_DB) : field->min;
    bool in_octaves = field->unit == UNIT_HZ;
    struct curve_bends *bends = ARENA_NEW(arena, struct curve_bends, 1);
    *bends = (struct curve_bends){segments, (float)(in_octaves ? log2(min) : min),
                                  (float)(in_octaves ? log2(field->max) : field->max)};
    return bends;
}

bool curve_read(struct yaml_context *yaml, const struct value *value, enum unit x_unit,
                const struct field *field, struct curve *curve)
{
    if (!value)
        return false;
    bool is_one_map = value->type == VALUE_MAP && value_get(value, "x");
    if (value->type != VALUE_LIST && !is_one_map) {
        value_refuse(yaml, value, "a curve, as in [[0, -20], [1, 0]]");
        return false;
    }
    if (value->count == 0) {
        mistake(yaml, value->location, "a curve needs at least one point");
        return false;
    }
    bool is_one_point = is_one_map || value->items[0]->type == VALUE_TEXT;
    uint32_t count = is_one_point ? 1 : value->count, good = 0;
    struct written_point *written = SCRATCH_NEW(yaml, struct written_point, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct value *item = is_one_point ? value : value->items[i];
        if (!read_point(yaml, item, x_unit, field, &written[good]))
            continue;
        if (good > 0 && written[good].at.x < written[good - 1].at.x) {
            mistake(yaml, item->location,
                    "a curve's points go from low x to high, but %g follows %g", written[good].at.x,
                    written[good - 1].at.x);
            return false;
        }
        good++;
    }
    if (good < count)
        return false;

    struct curve_point *points = ARENA_NEW(yaml->results, struct curve_point, count);
    for (uint32_t i = 0; i < count; i++)
        points[i] = written[i].at;
    *curve = (struct curve){points, count, field->unit == UNIT_HZ,
                            bends_of(yaml->results, written, count, field)};
    return true;
}
