/* What PortAudio needs done for it where it plays through ALSA. Elsewhere it does nothing. */
#pragma once

/* Each search for devices loads all of ALSA's plug-ins, and its end unloads them, which is slow and
 * leaks. This keeps those that are loaded now. */
void alsa_keep_plugins_loaded(void);
