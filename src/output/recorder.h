/* Records the output to a WAV file, on a thread of its own. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The file and `skip` are as for wav_file_create(). NULL, with the cause logged, on failure. */
struct recorder *recorder_start(int descriptor, const char *path, uint32_t rate, uint32_t channels,
                                uint32_t block, uint32_t skip);

/* Audio thread. One interleaved block. A disk that cannot keep up leaves silence in its place. */
void recorder_push(struct recorder *recorder, const float *block);

/* Once nothing pushes any more: writes what is left and frees the recorder. False if any of the
 * recording was lost, the cause of which has been logged. */
bool recorder_finish(struct recorder *recorder);
