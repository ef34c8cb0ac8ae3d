/* What systemd is told, and what it hands over. Without it, or without libsystemd, nothing. */
#pragma once

#include <stdint.h>

/* All zeroes has no watchdog. Times are in milliseconds. */
struct supervisor {
    uint64_t interval, reassured_at;
    int64_t frame; /* the engine's, then */
};

/* How many sockets were handed over; their descriptors follow on from `*first`. Once only. */
int supervisor_take_sockets(int *first);

void supervisor_tell_ready(struct supervisor *supervisor);
void supervisor_tell_device(const char *device);
void supervisor_tell_stopping(void);

/* From the loop. Reassures the watchdog only if the engine has moved on, so that both must live. */
void supervisor_tick(struct supervisor *supervisor, uint64_t now, int64_t frame);
