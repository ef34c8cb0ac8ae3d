/* One line at a time to standard error, from any thread but the audio thread.
 * Control characters and broken UTF-8 in what is logged come out as '?'. */
#pragma once

#include "base/macros.h"

/* Names the program that begins each line; "foleyd" until this is called. */
void log_set_program(const char *name);

void log_info(const char *format, ...) PRINTF_LIKE(1, 2);
void log_warning(const char *format, ...) PRINTF_LIKE(1, 2);
void log_error(const char *format, ...) PRINTF_LIKE(1, 2);
