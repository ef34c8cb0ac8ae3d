/* Reads patches and their inputs. */
#pragma once

#include "load/context/loader.h"

/* The modulation kinds must have been read. */
void patches_read(struct loader *loader);
