/* Threads, and the clocks that they sleep by. Times are in nanoseconds. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

/* The thread blocks every signal, as do those that it starts. False, with the cause logged. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *context);

int64_t monotonic_now(void);
int64_t wall_now(void);

void sleep_for(int64_t duration);

/* Exact to the nanosecond for any count. */
int64_t duration_of_frames(uint64_t frames, uint32_t rate);
