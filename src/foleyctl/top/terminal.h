/* The terminal on standard output, taken over as a whole screen. */
#pragma once

#include <stdbool.h>

bool terminal_is_capable(void);

/* Between these, keys are read one by one and unseen. A crash leaves it too. */
void terminal_enter(void);
void terminal_leave(void);

void terminal_measure(int *columns, int *rows);

/* Writes those of the lines that have changed. It takes the text, which was allocated. */
void terminal_show(char *lines);
/* The next showing writes them all. */
void terminal_forget(void);
