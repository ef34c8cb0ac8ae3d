/* The files and folders that a load looked at. */
#pragma once

#include "base/names.h"

/* All zeroes is an empty set. Paths are from the root, and a folder's ends in a slash. */
struct sources {
    struct arena arena;
    struct names paths;
};
