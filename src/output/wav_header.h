/* Tells what wrote a file, by its header. */
#pragma once

#include <stdbool.h>

/* Whether it is a WAV or an RF64. */
bool file_is_wav(const char *path);

/* Whether it is a render or a recording of any release's. */
bool file_is_own_wav(const char *path);
