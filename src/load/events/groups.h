/* Reads the groups, which limit plays across events. */
#pragma once

#include "load/context/loader.h"

void groups_read(struct loader *loader);
