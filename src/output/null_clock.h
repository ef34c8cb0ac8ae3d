/* A thread that drives the source in real time, into silence. It is also the watchdog: it rests
 * while a device keeps renewing its claim on the feed, and takes over when the claim lapses. */
#pragma once

#include <pthread.h>

#include "output/feed.h"

struct null_clock {
    struct feed *feed;
    pthread_t thread;
    atomic_bool stopping;
};

/* The feed's rate must be settled. False, with the cause logged, on failure. */
bool null_clock_start(struct null_clock *clock, struct feed *feed);
void null_clock_stop(struct null_clock *clock);
