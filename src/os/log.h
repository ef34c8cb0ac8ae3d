/* Logs one line at a time to standard error, from any thread but the audio thread. Control
 * characters and broken UTF-8 come out as '?'. If standard error is systemd's journal, a line
 * begins with its priority instead of the program's name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "base/macros.h"

/* Sets the name that begins each line, which is "foleyd" by default. */
void log_set_program(const char *name);

/* Has a line wait no longer than this for a reader that has let standard error fill up. Lines are
 * then dropped and counted until there is room. The default is -1, which waits for ever. */
void log_set_patience(int milliseconds);

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_warning(const char *format, ...) PRINTF_LIKE(1, 2);
void log_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* Logs a line that is already clean and names its own file, as `file:line:column: cause` does. */
void log_diagnostic(bool is_mistake, const char *text);

/* Writes a line as it is, with its own newline. */
void log_write(const char *line, size_t size);

/* The latest warnings and errors are kept, for those who cannot see standard error. */
enum { LOG_KEPT = 128 };

struct log_entry {
    uint64_t number; /* Numbers count from 1. */
    time_t time;
    bool is_error;
    char text[512];
};

/* Copies the oldest kept entry that has a higher number. Returns false if there is none. */
bool log_entry_after(uint64_t number, struct log_entry *entry);
