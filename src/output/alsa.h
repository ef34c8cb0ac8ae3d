/* What PortAudio needs done for it where it plays through ALSA. */
#pragma once

#include <stdint.h>

/* Each search for devices loads all of ALSA's plug-ins, and its end unloads them, which is slow and
 * leaks. This keeps those that are loaded now. */
void alsa_keep_plugins_loaded(void);

/* Grows whenever ALSA reports an underrun. PortAudio passes one on only with the next callback, and
 * there is none while the buffer is smaller than what a sound server takes at once. */
uint32_t alsa_underruns(void);
