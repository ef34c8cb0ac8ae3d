/* Checks and decodes one OSC message in a single pass, without allocating. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "osc/packet.h"

/* Sets `count` to the number of arguments, and stores the first `capacity` of them. Their texts
 * point into `bytes`, or are static. If there is no fault, `bytes` begins with the address. */
struct osc_fault osc_decode(const char *bytes, size_t size, struct osc_argument *arguments,
                            uint32_t capacity, uint32_t *count);
