#include "assets/mpeg.h"

#include <stdbool.h>
#include <string.h>

#include "os/files.h"

enum { ID3_HEADER_BYTES = 10, LENGTH_TAG_WITHIN = 64 };

static sf_count_t stream_size(void *context)
{
    return ((struct mpeg_stream *)context)->size;
}

static sf_count_t stream_tell(void *context)
{
    return ftell(((struct mpeg_stream *)context)->file);
}

static sf_count_t stream_seek(sf_count_t offset, int whence, void *context)
{
    FILE *file = ((struct mpeg_stream *)context)->file;
    return whence == SEEK_END || fseek(file, (long)offset, whence) != 0 ? -1 : ftell(file);
}

static sf_count_t stream_read(void *bytes, sf_count_t count, void *context)
{
    return (sf_count_t)fread(bytes, 1, (size_t)count, ((struct mpeg_stream *)context)->file);
}

/* The tag is in the first frame, which follows any ID3 block. */
static bool has_length_tag(FILE *file)
{
    unsigned char start[LENGTH_TAG_WITHIN] = {0};
    size_t size = fread(start, 1, sizeof start, file);
    if (memcmp(start, "ID3", 3) == 0) {
        long skipped = start[6] << 21 | start[7] << 14 | start[8] << 7 | start[9];
        fseek(file, ID3_HEADER_BYTES + skipped, SEEK_SET);
        size = fread(start, 1, sizeof start, file);
    }
    rewind(file);
    for (size_t at = 0; at + 4 <= size; at++) {
        if (memcmp(start + at, "Xing", 4) == 0 || memcmp(start + at, "Info", 4) == 0)
            return true;
    }
    return false;
}

SNDFILE *mpeg_reopen(struct mpeg_stream *stream, const char *path, SNDFILE *sound, SF_INFO *info)
{
    struct file_status status = file_status(path);
    stream->file = fopen(path, "rb");
    if (!stream->file || status.type == FILE_MISSING || has_length_tag(stream->file))
        return sound;
    stream->size = (sf_count_t)status.size;

    SF_VIRTUAL_IO functions = {stream_size, stream_seek, stream_read, NULL, stream_tell};
    SF_INFO stream_info = {0};
    SNDFILE *replacement = sf_open_virtual(&functions, SFM_READ, &stream_info, stream);
    if (!replacement)
        return sound;
    sf_close(sound);
    *info = stream_info;
    return replacement;
}

void mpeg_close(struct mpeg_stream *stream)
{
    if (stream->file)
        fclose(stream->file);
    stream->file = NULL;
}
