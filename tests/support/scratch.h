/* A folder for a test program's files, made on first use and removed at exit. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns the path of a name in the folder, and makes its parents. It lasts for 16 further
 * calls. */
const char *scratch_path(const char *name);

/* Each writes a file and returns its path. */
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);
/* `format` is libsndfile's; 0 means float WAV. */
const char *scratch_audio(const char *name, const float *interleaved, size_t frames,
                          uint32_t channels, uint32_t rate, int format);

/* Returns how many names in the folder match a glob. */
size_t scratch_count(const char *pattern);

/* Removes all that is in the folder. */
void scratch_clear(void);
