#include "output/recording/wav_header.h"

#include <stdint.h>
#include <string.h>

#include "os/descriptor.h"
#include "os/files.h"

#define HOLDS(header, at, bytes) (memcmp((header) + (at), bytes, sizeof(bytes) - 1) == 0)

bool file_is_wav(const char *path)
{
    char header[12];
    file_read_start(path, header, sizeof header);
    return (HOLDS(header, 0, "RIFF") || HOLDS(header, 0, "RIFX") || HOLDS(header, 0, "RF64")) &&
           HOLDS(header, 8, "WAVE");
}

static bool is_extensible_float(const char *chunk)
{
    return HOLDS(chunk, 0, "fmt \x28\0\0\0\xFE\xFF") && HOLDS(chunk, 22, "\x20\0") &&
           HOLDS(chunk, 32, "\3\0");
}

/* No release has signed its files, so they are known by their exact order and sizes of chunks. */
bool file_is_own_wav(const char *path)
{
    char header[112];

    file_read_start(path, header, sizeof header);
    if (HOLDS(header, 0, "RF64"))
        return HOLDS(header, 8, "WAVEds64") && is_extensible_float(header + 48) &&
               file_status(path).size >= UINT32_MAX;
    return HOLDS(header, 0, "RIFF") && HOLDS(header, 8, "WAVEJUNK\x18\0\0\0") &&
           is_extensible_float(header + 44) && HOLDS(header, 92, "fact") &&
           HOLDS(header, 104, "data");
}
