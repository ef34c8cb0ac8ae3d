/* The `effects` and `sends` of a bus, an event or a class. Each replaces its half of the strip,
 * and takes NULL for none. */
#pragma once

#include "load/loader.h"

void channel_strip_read_effects(struct loader *loader, const struct value *list, bool of_bus,
                                struct channel_strip *strip);

/* The declaration being read needs each bus that it sends to. */
void channel_strip_read_sends(struct loader *loader, const struct value *map,
                              struct channel_strip *strip);
