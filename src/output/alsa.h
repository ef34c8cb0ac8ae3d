/* What PortAudio needs done for it where it plays through ALSA. Elsewhere these do nothing. */
#pragma once

#include <portaudio.h>

/* For an ALSA stream that is about to start: real-time priority, where that is permitted. Other
 * hosts ask for it by themselves. */
void alsa_ask_for_priority(PaStream *stream);

/* Each search for devices loads all of ALSA's plug-ins, and its end unloads them, which is slow and
 * leaks. This keeps those that are loaded now. */
void alsa_keep_plugins_loaded(void);
