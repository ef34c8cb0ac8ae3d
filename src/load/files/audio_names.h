/* Recognises audio files by their names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool is_audio_file_name(const char *name);

/* Also takes the extensions of rare formats, some of which other kinds of file share. */
bool may_be_audio_file_name(const char *name);

/* Of two audio files that differ only in their extensions, the one of lower rank is played. */
size_t audio_extension_rank(const char *name);
