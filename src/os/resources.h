/* Tells how much of the machine this process may use. */
#pragma once

#include <stdint.h>

/* The count is at least 1. */
unsigned resources_core_count(void);

/* Returns how many descriptors the process may have open at once. */
uint64_t resources_descriptor_limit(void);
