/* Reads the section `acoustics`: its settings, presets, zones and portals. */
#pragma once

#include "load/context/loader.h"

void acoustics_read_settings(struct loader *loader, const struct value *map);
/* The map holds the key `bus` of every file that has one. */
void acoustics_read_bus(struct loader *loader, const struct value *map);
void acoustics_read(struct loader *loader);

/* Gives the model the zones and portals that have been read, for map_build(). Of those that it has
 * already, it keeps the ones whose names are not `replaced`. */
void acoustics_publish(struct loader *loader, const struct names *replaced);
