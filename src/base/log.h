/* One line at a time to standard error, from any thread but the audio thread.
 * Control characters and broken UTF-8 in what is logged come out as '?'.
 * If standard error is systemd's journal, a line begins with its priority, not the program. */
#pragma once

#include <stdbool.h>

#include "base/macros.h"

/* Names the program that begins each line; "foleyd" until this is called. */
void log_set_program(const char *name);

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_warning(const char *format, ...) PRINTF_LIKE(1, 2);
void log_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* A clean line that names its own source, as `file:line:column: cause` does. */
void log_diagnostic(bool is_mistake, const char *line);
