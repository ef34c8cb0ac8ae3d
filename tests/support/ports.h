/* Finds ports for the servers that tests and benchmarks start. */
#pragma once

#include <stdint.h>

/* Returns a port that is free for UDP and TCP on both loopbacks, or 0 if there is none. No other
 * caller gets that port while this program runs. */
uint16_t port_reserve(void);
