/* ALSA's plug-ins, by which PortAudio reaches a desktop's sound server. */
#pragma once

/* Each search for devices loads all of ALSA's plug-ins, and its end unloads them, which is slow and
 * leaks. This keeps those that are loaded now. */
void alsa_keep_plugins_loaded(void);
