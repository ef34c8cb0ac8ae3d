/* The `effects` and `sends` of a bus, an event or a class. Each replaces its half of the treatment,
 * and takes NULL for none. */
#pragma once

#include "load/loader.h"

void treatment_read_effects(struct loader *loader, const struct value *list, bool of_bus,
                            struct treatment *treatment);

/* The declaration being read needs each bus that it sends to. */
void treatment_read_sends(struct loader *loader, const struct value *map,
                          struct treatment *treatment);
