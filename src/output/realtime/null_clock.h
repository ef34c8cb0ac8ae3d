/* The null clock is a thread that renders in real time, into silence. It is also the watchdog: it
 * sleeps while a device keeps renewing its claim on the renderer, and takes over when the claim
 * lapses. */
#pragma once

#include <uv.h>

#include "output/realtime/renderer.h"

struct null_clock {
    struct renderer *renderer;
    uv_thread_t thread;
    atomic_bool stopping;
};

/* The renderer's rate must be settled. Returns false, with the cause logged, on failure. */
bool null_clock_start(struct null_clock *clock, struct renderer *renderer);
void null_clock_stop(struct null_clock *clock);
