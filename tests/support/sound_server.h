/* A private PulseAudio with one silent output, which PortAudio finds as "default". */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { SOUND_SERVER_RATE = 48000 };

bool sound_server_is_installed(void);

/* Sets the environment so that this program and those that it spawns can reach that server and no
 * other, nor any card. Until it starts they have no output at all. HOME becomes the scratch folder.
 * Call this first, while no other thread runs, and again after scratch_clear(). */
void sound_server_isolate(void);

/* For servers that start from now on: 2, as after isolating, to 8 speakers in WAV order. */
void sound_server_set_channels(unsigned channels);
/* Those speakers by PulseAudio's names or by PipeWire's, with commas between them. */
enum speaker_names { PULSEAUDIO_NAMES, PIPEWIRE_NAMES };
const char *sound_server_speakers(enum speaker_names names);

/* Returns once it answers. To freeze it, send the process SIGSTOP. */
pid_t sound_server_start(void);
/* As if it had crashed. Harmless if it is not running. */
void sound_server_stop(void);

/* A private JACK server with no card, which PortAudio finds as "system". Returns once it answers.
 */
pid_t jack_server_start(void);

/* What PulseAudio or PipeWire plays next, interleaved with a channel for each speaker, to be freed.
 * A busy machine may leave gaps. */
float *sound_server_record(double seconds, size_t *frames);
