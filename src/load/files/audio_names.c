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

/* With those above, these name every format that libsndfile reads. A folder of loose sounds passes
 * over them, since .mat is more often a material, and .raw a height map. */
static const char *const rare_extensions[] = {
    "16sv", "afc", "amb", "fap", "gsm",  "htk", "iff",  "ircam", "m1a",   "m2a", "mat", "mat4",
    "mat5", "mp1", "mpa", "mpc", "mpeg", "mpg", "mpga", "nist",  "ogv",   "ogx", "pvf", "raw",
    "rifx", "sd2", "sds", "sf",  "svx",  "vox", "vox6", "vox8",  "wavex", "wve", "xi",
};

/* Returns `count` if the name has none of the extensions. */
static size_t find_extension(const char *name, const char *const *list, size_t count)
{
    const char *dot = strrchr(name, '.');
    size_t index = 0;
    while (index < count && (!dot || ascii_casecmp(dot + 1, list[index]) != 0))
        index++;
    return index;
}

size_t audio_extension_rank(const char *name)
{
    return find_extension(name, extensions, COUNT_OF(extensions));
}

bool is_audio_file_name(const char *name)
{
    return audio_extension_rank(name) < COUNT_OF(extensions);
}

bool may_be_audio_file_name(const char *name)
{
    size_t count = COUNT_OF(rare_extensions);
    return is_audio_file_name(name) || find_extension(name, rare_extensions, count) < count;
}
