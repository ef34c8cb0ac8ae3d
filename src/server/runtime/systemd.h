/* Notifies systemd, and takes the sockets that it hands over. Without systemd or libsystemd, these
 * calls do nothing. */
#pragma once

#include <stdint.h>

/* All zeroes has no watchdog. Times are in milliseconds. */
struct systemd_watchdog {
    uint64_t interval, notified_at;
    int64_t frame; /* The engine had reached this frame at the last notification. */
};

/* Returns how many sockets were handed over; their descriptors follow on from `*first`. Call it
 * only once. */
int systemd_take_sockets(int *first);

void systemd_notify_ready(struct systemd_watchdog *watchdog);
void systemd_notify_device(const char *device);
void systemd_notify_stopping(void);

/* The loop calls this. The watchdog is notified only if the engine has moved on, so both must be
 * alive. */
void systemd_watchdog_tick(struct systemd_watchdog *watchdog, uint64_t now, int64_t frame);
