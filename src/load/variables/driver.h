/* Reads the ranges of a parameter that give a selector its label. */
#pragma once

#include "load/context/loader.h"

/* Fills `driver` from the selector's map. Returns the keys of `ranges` as a list of labels, or NULL
 * after a mistake. */
const struct value *driver_read(struct loader *loader, const struct value *map,
                                struct driver *driver);
