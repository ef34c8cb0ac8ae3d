/* Writes 32-bit float WAV, or RF64 past 4 GiB, from one thread at a time. The same frames give the
 * same bytes. The file is valid at all times, and lacks at most the last second written. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Writes to a copy of the descriptor, and uses `path` only in messages. Leaves out the first `skip`
 * frames. Returns NULL, with the cause logged, on failure. */
struct wav_file *wav_file_create(int descriptor, const char *path, uint32_t rate, uint32_t channels,
                                 uint32_t skip);

/* Takes interleaved frames. Returns false, with the cause logged once, if they could not be
 * written. */
bool wav_file_write(struct wav_file *file, const float *samples, uint32_t frames);

/* Frees the file. Returns false if closing or any write failed. */
bool wav_file_close(struct wav_file *file);
