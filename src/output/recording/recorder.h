/* Records the output to a WAV file, on a thread of its own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The file and `skip` are as for wav_file_create(). Returns NULL, with the cause logged, on
 * failure. */
struct recorder *recorder_start(int descriptor, const char *path, uint32_t rate, uint32_t channels,
                                uint32_t block, uint32_t skip);

/* Takes one interleaved block, on the audio thread. A disk that cannot keep up leaves silence in
 * its place. */
void recorder_push(struct recorder *recorder, const float *block);

/* Writes what is left and frees the recorder, once nothing pushes any more. Returns false, with the
 * cause logged, if any of the recording was lost. */
bool recorder_finish(struct recorder *recorder);
