/* A private PipeWire with WirePlumber and one silent output. It stands where the PulseAudio of
 * sound_server.h does, and speaks that protocol too. Call sound_server_isolate() first. */
#pragma once

#include <stdbool.h>

/* PipeWire's plug-in for ALSA may be installed, or unpacked in the build folder by scripts/test. */
bool pipewire_is_installed(void);

/* Returns ALSA's configuration, with `default` through that plug-in and `pulse` through
 * PulseAudio's. */
const char *pipewire_alsa_configuration(void);

/* Returns once the output is there. */
void pipewire_start(void);
/* Ends the server with that signal, and waits. */
void pipewire_stop(int signal);

/* Sets the frames that the server takes from each stream at once, whatever they have asked for. */
void pipewire_force_quantum(int frames);
