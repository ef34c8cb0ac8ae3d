/* Puts a deadline on the end of the process, so that no worker, device, disk or loop can delay it.
 */
#pragma once

#include <stdbool.h>

/* Makes SIGINT and SIGTERM call shutdown_begin(), rather than end the process at once. */
void shutdown_catch_signals(void);

/* Watches standard input, and discards what comes. At its end the process exits within a second:
 * at once before shutdown_catch_signals(), and after that by way of shutdown_begin(). Returns
 * false, with the cause logged, on failure. */
bool shutdown_at_end_of_input(void);
/* The audio thread may ask this. */
bool shutdown_input_has_ended(void);

/* The process exits within two seconds of the first call, whatever it is doing. */
void shutdown_begin(void);
bool shutdown_has_begun(void);

/* Sets the exit status for a process that misses the deadline, and a line for standard error, which
 * may be NULL and is borrowed. The defaults are success and no line. */
void shutdown_on_timeout(int status, const char *line);
