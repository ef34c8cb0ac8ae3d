/* Mends how PortAudio's thread behaves when an ALSA output fails. PortAudio offers no way to do so,
 * so three of ALSA's functions are defined again, and its calls to them come here first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Returns how many underruns ALSA has reported. PortAudio passes one on only with the next
 * callback, and there is none while the buffer is smaller than what a sound server takes at once.
 */
uint32_t alsa_underruns(void);

/* Set this around Pa_StopStream(), which otherwise waits for 2,048 periods if the output has
 * stopped asking for sound. */
void alsa_set_stopping(bool is_stopping);
