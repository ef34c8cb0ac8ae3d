/* Selects which of PortAudio's outputs to play on. These calls are for the thread that uses
 * PortAudio. */
#pragma once

#include <portaudio.h>
#include <stdbool.h>

enum { DEVICE_NAME_BYTES = 256 };

struct selection {
    const char *wanted; /* This is part of a name, or NULL for the default output. */
    /* This names the output by which a sound server was last reached, if any. No card takes its
     * place. */
    char server[DEVICE_NAME_BYTES];
};

/* PortAudio must be initialised. Returns paNoDevice if there is no output, or if it must be waited
 * for. */
PaDeviceIndex selection_find(const struct selection *selection);

/* Call this once that output has opened. */
void selection_remember(struct selection *selection, PaDeviceIndex index);

/* Whether the sound server that is waited for is away. Asking is cheaper than PortAudio's scan,
 * which also opens every card just as a starting server wants them. */
bool selection_server_is_away(const struct selection *selection);

/* Whether the default output has become a running sound server, and is not the one that plays. */
bool selection_has_new_server(const struct selection *selection);
