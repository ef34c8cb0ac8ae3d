/* Reads the definitions of parameters and selectors. */
#pragma once

#include "load/context/loader.h"

void variables_read(struct loader *loader);
