/* A private D-Bus, on which anyone may own any name. */
#pragma once

#include <stdbool.h>

bool bus_is_installed(void);

/* Starts it, and makes it the system bus of this program and of those that it spawns.
 * Call this while no other thread runs. */
void bus_start_as_system(void);
