/* Reads tempos, and places that are written in their bars and beats. */
#pragma once

#include "load/context/loader.h"
#include "load/schema/field.h"
#include "model/tempo.h"

/* Reads a bpm, a map or a list of maps. Returns NULL if the value is absent or empty. */
const struct tempo *tempo_read(struct loader *loader, const struct value *value);

/* Both of these read a time on a timeline, under the tempo in reach, and return false if the value
 * is NULL or has a mistake. A place in bars lies that far after bar 1, and a length after `from`.
 */
bool place_read(struct yaml_context *yaml, const struct value *value, const struct field *field,
                double *seconds);
bool place_read_end(struct yaml_context *yaml, const struct value *length,
                    const struct field *field, double from, double *seconds);
