/* Signals as flags, for loops that never wait long. A caught signal cuts a wait short. */
#pragma once

#include <stdbool.h>

void signals_catch(int number);
/* Whether it has come since the last call. */
bool signals_take(int number);

/* The same for all those that ask a program to end, which stay noted. */
void signals_catch_endings(void);
bool signals_ask_to_end(void);

/* Lets a caught signal do what it does by default. If that returns, it is caught again. */
void signals_yield_to(int number);
