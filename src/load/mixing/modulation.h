/* Reads the `modulation` section, and puts all modulators in order. */
#pragma once

#include "load/context/loader.h"

/* The variables must have been read. */
void modulation_read(struct loader *loader);
