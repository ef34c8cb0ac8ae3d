/* RLIMIT_RTTIME, which RealtimeKit demands. A real-time thread that runs up to its hard limit
 * without sleeping gets the whole process killed. At the soft limit there is only a SIGXCPU. */
#pragma once

#include <stdint.h>

/* Lowers the hard limit to that many microseconds, unless it is lower, and keeps the margin. */
void rttime_limit(uint64_t microseconds);

/* Puts the soft limit well below the hard one, if there is one. The kernel raises it with each
 * SIGXCPU. Safe on the audio thread. */
void rttime_keep_margin(void);
