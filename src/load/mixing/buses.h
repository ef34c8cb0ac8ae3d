/* Reads buses, and puts them in the order of rendering. */
#pragma once

#include "load/context/loader.h"

/* The variables must have been read. */
void buses_read(struct loader *loader);
