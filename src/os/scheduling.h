/* Real-time scheduling of the calling thread. The audio thread may make every call here.
 *
 * RealtimeKit demands a limit (RLIMIT_RTTIME) on how long a real-time thread runs without sleeping.
 * A thread that reaches the hard limit gets the whole process killed. The soft limit only sends it
 * a signal. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool scheduling_is_real_time(void);

/* Takes that priority, or else the highest that the process's limits allow. */
bool scheduling_set_real_time(int priority);
/* This call is safe in a signal handler. */
bool scheduling_set_normal(void);

/* Has `handler` called, as a signal handler and on this thread, when the thread reaches the soft
 * limit. All threads share one handler. */
void scheduling_on_long_run(void (*handler)(void));

/* Lowers the hard limit to that many microseconds, unless it is lower, and keeps the margin. */
void scheduling_limit_run_time(uint64_t microseconds);

/* Puts the soft limit well below any hard one. The kernel raises the soft limit with each signal.
 */
void scheduling_keep_run_time_margin(void);
