/* Asks RealtimeKit, on the system bus, for the priority that a thread may not take for itself. */
#pragma once

#include <stdbool.h>

/* Starts the thread that does the asking, unless it runs. It lasts as long as the process, so that
 * nothing ever waits for the bus. Without libsystemd there is none. */
void realtimekit_start(void);

/* Leaves a request for the calling thread and returns at once, so the audio thread may call it. The
 * thread must have called scheduling_on_long_run(). Returns false if there is no way to ask. */
bool realtimekit_request(int priority);

/* Whether the latest request has failed. */
bool realtimekit_has_refused(void);
