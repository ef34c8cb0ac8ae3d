/* Takes over the terminal on standard output as a whole screen, and reads its keys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool terminal_is_capable(void);

/* Between these two calls, keys arrive one by one and are not echoed. A crash restores the terminal
 * too. */
void terminal_enter(void);
void terminal_leave(void);

void terminal_measure(int *columns, int *rows);

/* Waits for keys on a descriptor, which may be -1. Returns the count of bytes, 0 if none came in
 * time, or -1 if the keyboard has gone. */
int terminal_read_keys(int keyboard, char *keys, size_t size, int milliseconds);
