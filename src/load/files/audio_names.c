#include "load/files/audio_names.h"

#include <string.h>

#include "base/macros.h"
#include "base/text.h"

/* The extensions are in order of rank. libsndfile does not read the last few, but such a file
 * deserves a warning rather than silence. */
static const char *const extensions[] = {
    "wav", "wave", "bwf", "w64", "rf64", "aiff", "aif", "aifc", "caf", "flac", "au",  "snd", "voc",
    "paf", "8svx", "sph", "avr", "opus", "ogg",  "oga", "mp3",  "mp2", "m4a",  "aac", "wma",
};

size_t audio_extension_rank(const char *name)
{
    const char *dot = strrchr(name, '.');
    size_t rank = 0;
    while (rank < COUNT_OF(extensions) && (!dot || ascii_casecmp(dot + 1, extensions[rank]) != 0))
        rank++;
    return rank;
}

bool is_audio_file_name(const char *name)
{
    return audio_extension_rank(name) < COUNT_OF(extensions);
}
