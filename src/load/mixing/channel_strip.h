/* Reads the `effects` and `sends` of a bus, an event or a class. Each function replaces its half of
 * the channel strip, and takes a NULL value as none. */
#pragma once

#include "load/context/loader.h"

void channel_strip_read_effects(struct loader *loader, const struct value *list, bool of_bus,
                                struct channel_strip *strip);

/* The current symbol comes to need each bus that it sends to. */
void channel_strip_read_sends(struct loader *loader, const struct value *map,
                              struct channel_strip *strip);
