/* A private D-Bus, on which anyone may own any name. */
#pragma once

#include <stdbool.h>

bool private_dbus_is_installed(void);

/* Starts the bus, and makes it the system bus of this program and of those that it spawns. Call
 * this while no other thread runs. */
void private_dbus_start_as_system(void);
