#include "assets/decoders/headerless.h"

#include <stdio.h>
#include <string.h>

#include "base/macros.h"
#include "os/files.h"

static bool has_resource_fork(const char *path)
{
    static const char *const prefixes[] = {"._", ".AppleDouble/"};
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        char fork[PATH_MAX];
        snprintf(fork, sizeof fork, "%.*s%s%s", (int)(name - path), path, prefixes[i], name);
        if (file_status(fork).type == FILE_REGULAR)
            return true;
    }
    return false;
}

static bool read_resource_fork(const char *path, SF_INFO *info)
{
    SF_INFO found = {0};
    SNDFILE *sound = has_resource_fork(path) ? sf_open(path, SFM_READ, &found) : NULL;
    if (!sound)
        return false;
    sf_close(sound);
    *info = (SF_INFO){.samplerate = found.samplerate,
                      .channels = found.channels,
                      .format = SF_FORMAT_RAW | SF_ENDIAN_BIG | (found.format & SF_FORMAT_SUBMASK)};
    return (found.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_SD2;
}

bool headerless_find_format(const char *path, SF_INFO *info)
{
    static const struct {
        const char *pattern;
        int rate, coding;
    } extensions[] = {
        {"*.[Vv][Oo][Xx]", 8000, SF_FORMAT_VOX_ADPCM},
        {"*.[Vv][Oo][Xx]8", 8000, SF_FORMAT_VOX_ADPCM},
        {"*.[Vv][Oo][Xx]6", 6000, SF_FORMAT_VOX_ADPCM},
        {"*.[Gg][Ss][Mm]", 8000, SF_FORMAT_GSM610},
    };
    if (read_resource_fork(path, info))
        return true;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (file_name_matches(extensions[i].pattern, path)) {
            *info = (SF_INFO){.samplerate = extensions[i].rate,
                              .channels = 1,
                              .format = SF_FORMAT_RAW | extensions[i].coding};
            return true;
        }
    }
    return false;
}
