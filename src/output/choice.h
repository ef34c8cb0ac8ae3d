/* Which of PortAudio's outputs to play on. For the thread that uses PortAudio. */
#pragma once

#include <portaudio.h>

#include "output/output.h"

struct choice {
    const char *wanted; /* part of a name, or NULL for the default output */
    /* The output by which a sound server was last reached, if any. No card takes its place. */
    char server[DEVICE_NAME_BYTES];
};

/* While PortAudio is initialised. paNoDevice if there is none, or if it must be waited for. */
PaDeviceIndex choice_find(const struct choice *choice);

/* Call this once that output has opened. */
void choice_remember(struct choice *choice, PaDeviceIndex index);

/* True while the sound server that is waited for is away. This is cheaper than PortAudio's search,
 * which also opens every card just as a starting server wants them. */
bool choice_server_is_away(const struct choice *choice);

/* True if the default output has become a running sound server, and is not the one that plays. */
bool choice_has_new_server(const struct choice *choice);
