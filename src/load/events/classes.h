/* Reads classes. Each starts as a copy of its parent class, so an event needs only the nearest. */
#pragma once

#include "load/context/loader.h"

void classes_read(struct loader *loader);
