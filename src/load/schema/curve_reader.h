/* Reads curves: lists of points, each [x, y] or a map that may have slopes too. */
#pragma once

#include "load/schema/field.h"
#include "load/yaml/value.h"
#include "model/curve.h"

/* Both return false, and leave the curve alone, if `value` is NULL or has a mistake. `field`
 * describes y. A curve in Hz runs in octaves, and so do its slopes. */
bool curve_read(struct yaml_context *yaml, const struct value *value, enum unit x_unit,
                const struct field *field, struct curve *curve);
/* Reads one number as a constant curve. */
bool curve_read_flat(struct yaml_context *yaml, const struct value *value,
                     const struct field *field, struct curve *curve);
