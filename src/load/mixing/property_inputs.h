/* Reads the curves and modulators that move the properties of a node or a bus. */
#pragma once

#include "load/context/loader.h"

/* Reads the `curves` and `modulate` of a node's or a bus's map. */
struct property_inputs property_inputs_read(struct loader *loader, const struct value *map,
                                            bool of_bus);

/* Reads a list of modulators of these types, and drops repeats. */
struct routing modulators_read(struct loader *loader, const struct value *list, unsigned types);
