/* Reads the shape of a zone that has a `floor` and a `height`. */
#pragma once

#include "load/context/loader.h"

/* A missing height is reported only if the zone `has_good_keys`, since it may be misspelt. */
void floor_read(struct loader *loader, struct symbol *zone, bool has_good_keys);
