/* Reads the `acoustics` section: its settings, presets, zones and portals. */
#pragma once

#include "load/context/loader.h"

void acoustics_read(struct loader *loader, const struct value *settings);
