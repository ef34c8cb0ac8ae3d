/* Turns signals into flags, for loops that never wait long. A caught signal cuts a wait short. */
#pragma once

#include <stdbool.h>

enum signal_kind {
    SIGNAL_SUSPEND,
    SIGNAL_RESUME,
    SIGNAL_RESIZE,
    SIGNAL_FILE_TOO_LARGE,
    /* The signals from here on ask the program to terminate. */
    SIGNAL_BROKEN_PIPE,
    SIGNAL_INTERRUPT,
    SIGNAL_TERMINATE,
    SIGNAL_HANGUP,
    SIGNAL_QUIT,
    SIGNAL_KINDS
};

void signals_ignore(enum signal_kind kind);
void signals_catch(enum signal_kind kind);
/* Returns whether the signal has come since the last call. */
bool signals_take(enum signal_kind kind);

void signals_catch_termination(void);
/* Returns whether a signal to terminate has come, and leaves its flag set. */
bool signals_ask_to_terminate(void);

/* Lets a caught signal do what it does by default, and catches it again if that returns. */
void signals_raise_default(enum signal_kind kind);
