/* Unless an MP3 has a tag that gives its length, libsndfile guesses one from the first frame's bit
 * rate and reads no further, which can lose most of the file. It makes no guess about a stream
 * whose end it cannot seek, so such a file is given to it as one. */
#pragma once

#include <sndfile.h>
#include <stdio.h>

/* A stream of all zeroes is closed. */
struct mpeg_stream {
    FILE *file;
    sf_count_t size;
};

/* Returns the handle to read from: `sound` itself, or a replacement whose `info` has SF_COUNT_MAX
 * frames. Either way, close the handle first and then the stream. */
SNDFILE *mpeg_reopen(struct mpeg_stream *stream, const char *path, SNDFILE *sound, SF_INFO *info);
void mpeg_close(struct mpeg_stream *stream);
