/* Writes a capture, which is a script that renders what the daemon played. These calls are for the
 * loop's thread, and leave the disk to a worker. */
#pragma once

#include <uv.h>

#include "foleyd/options/options.h"
#include "osc/message.h"

/* Whether the file begins as a capture does. */
bool capture_file_is_own(const char *path);

/* Writes to a copy of the descriptor. Returns NULL, with the cause logged, on failure. */
struct capture_file *capture_file_create(int descriptor, uv_loop_t *loop,
                                         const struct options *options, uint64_t seed);
void capture_file_add(struct capture_file *file, int64_t frame, const struct osc_message *message);

/* Call this often. A few times a second, it has the waiting lines written. */
void capture_file_tick(struct capture_file *file);

/* Writes the rest and frees the file, after server_stop_listening(). Returns false, with the cause
 * logged, if the capture is not whole. */
bool capture_file_finish(struct capture_file *file);
