/* Writes a capture: a script that renders what the daemon played. For the loop's thread; the disk
 * is left to a worker. */
#pragma once

#include <uv.h>

#include "foleyd/options.h"
#include "osc/message.h"

/* Whether the file begins as a capture does. */
bool capture_file_is_own(const char *path);

/* Writes to a copy of the descriptor. NULL, with the cause logged, on failure. */
struct capture_file *capture_file_create(int descriptor, uv_loop_t *loop,
                                         const struct options *options, uint64_t seed);
void capture_file_add(struct capture_file *file, int64_t frame, const struct osc_message *message);

/* Has the lines so far written, a few times a second. */
void capture_file_tick(struct capture_file *file);

/* After server_hang_up(). Frees it. False if it is not whole; the cause has been logged. */
bool capture_file_finish(struct capture_file *file);
