/* Reads attenuations, which say how a sound changes with distance. */
#pragma once

#include "load/context/loader.h"

/* Reads the named attenuations, and makes the default one. */
void attenuations_read(struct loader *loader);

/* Reads an event's `attenuation`: a name, a map, or a null for the default. Never returns NULL. */
const struct attenuation *attenuation_read(struct loader *loader, const struct value *value);
