/* What makes a node or a bus answer to the game: conditions, curves and modulators. */
#pragma once

#include "load/loader.h"

/* `map` is a `when` or a `while`, and may be NULL. */
struct conditions conditions_read(struct loader *loader, const struct value *map);

/* The `curves` and `modulate` of a node's map, or of a bus's. */
struct property_inputs property_inputs_read(struct loader *loader, const struct value *map,
                                            bool of_bus);

/* The ids of a list of modulators of these sorts, each once. */
struct routing modulators_read(struct loader *loader, const struct value *list, unsigned sorts);
