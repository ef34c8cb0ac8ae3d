/* Tells what wrote a file, by its header. */
#pragma once

#include <stdbool.h>

/* Whether the file is a WAV or an RF64. */
bool file_is_wav(const char *path);

/* Whether the file is a render or a recording by any release of foleyd. */
bool file_is_own_wav(const char *path);
