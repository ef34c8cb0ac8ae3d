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

/* Sets the speakers of servers that start from now on: 2, the default, to 8, in WAV order. */
void sound_server_set_channels(unsigned channels);
/* Speakers are listed by PulseAudio's names or by PipeWire's, with commas between them. */
enum speaker_names { PULSEAUDIO_NAMES, PIPEWIRE_NAMES };
const char *sound_server_speakers(enum speaker_names names);

/* Returns once the server answers. To freeze it, send the process SIGSTOP. */
pid_t sound_server_start(void);
/* Kills the server, as if it had crashed. The call is harmless if it is not running. */
void sound_server_stop(void);

/* Starts a private JACK server with no card, which PortAudio finds as "system", and returns once it
 * answers. */
pid_t jack_server_start(void);

/* Records what PulseAudio or PipeWire plays next, interleaved with a channel for each speaker. The
 * caller frees the samples. A busy machine may leave gaps. */
float *sound_server_record(double seconds, size_t *frames);
