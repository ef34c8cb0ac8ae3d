/* Reads mixes and their stages. */
#pragma once

#include "load/context/loader.h"

/* The controls must have been read. */
void mixes_read(struct loader *loader);
