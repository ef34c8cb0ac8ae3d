/* Captures what this process writes to standard error between two calls. */
#pragma once

void logged_begin(void);
/* The text lasts until the next call, or the next process_output(). */
const char *logged_end(void);
