/* Reads what ALSA's configuration says of a PCM, such as "default". The name alone tells nothing:
 * Debian points `default` at PulseAudio while that runs, and otherwise at the first card. These
 * calls are for the thread that uses PortAudio, and may hang as its calls do. */
#pragma once

#include <stdbool.h>

/* Makes ALSA read its configuration again, since that depends on which servers are running. */
void alsa_pcm_refresh(void);

/* Whether the PCM leads to a sound server, which need not be running. */
bool alsa_pcm_is_server(const char *name);

/* Whether the PCM is undefined, or leads to a card that is not there. A busy card is there. */
bool alsa_pcm_is_missing(const char *name);

bool alsa_pcm_opens(const char *name);
