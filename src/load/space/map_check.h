/* Warns of what a map allows but can hardly be meant. */
#pragma once

#include "load/context/loader.h"

/* Checks the zones and portals of one bank, or of the main project, within the map of `model`. */
void map_check(struct loader *loader, const struct model *model, uint32_t bank);
