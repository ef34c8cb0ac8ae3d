/* Reads the `settings` section. */
#pragma once

#include "load/context/loader.h"

/* Call this before the other readers, since it sets the unit of length. */
void settings_read(struct loader *loader, const struct value *map);
