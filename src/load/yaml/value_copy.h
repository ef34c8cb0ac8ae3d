/* Copies values out of the scratch arena, so that a later load can read them again. */
#pragma once

#include "load/yaml/value.h"

/* All of the copy's locations are in `file`. The arena must have `on_exhaustion` set. */
const struct value *value_copy(struct arena *arena, const struct value *value,
                               const struct input_file *file);
struct entry entry_copy(struct arena *arena, struct entry entry, const struct input_file *file);

const struct input_file *input_file_copy(struct arena *arena, const struct input_file *file);
