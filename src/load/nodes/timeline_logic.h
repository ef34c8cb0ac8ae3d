/* Reads what steers a timeline's cursor: markers, jumps, loops and sustain points. */
#pragma once

#include "load/context/loader.h"
#include "load/schema/field.h"

/* The tables describe one item of `loops` and of `jumps`. */
extern const struct field loop_fields[], jump_fields[];

/* `fields` describes the timeline's `map`. */
void timeline_logic_read(struct loader *loader, struct timeline_def *def, const struct value *map,
                         const struct field *fields);
