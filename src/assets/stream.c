#include "assets/stream.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assets/checksum.h"
#include "base/macros.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "os/resources.h"

/* Streams take no more than a quarter of the descriptors that the process may have. */
enum { DESCRIPTOR_SHARE = 4 };

static atomic_size_t descriptors_kept, stream_count;

static int keep_if_spare(int descriptor)
{
    bool is_spare =
        atomic_fetch_add(&descriptors_kept, 1) < resources_descriptor_limit() / DESCRIPTOR_SHARE;
    int copy = is_spare ? file_duplicate(descriptor) : -1;
    if (copy < 0)
        atomic_fetch_sub(&descriptors_kept, 1);
    return copy;
}

struct stream *stream_create(const struct clip *clip, const char *path, int descriptor,
                             uint64_t checksum_seed)
{
    uint32_t page_count = clip_page_count(clip);
    size_t path_size = strlen(path) + 1;
    struct stream *stream =
        calloc(1, sizeof *stream + page_count * sizeof *stream->slots + path_size);
    if (!stream)
        return NULL;
    stream->path = memcpy(stream->slots + page_count, path, path_size);
    stream->descriptor = keep_if_spare(descriptor);
    stream->inode = file_descriptor_status(descriptor).inode;
    stream->checksum_seed = checksum_seed;
    stream->page_count = page_count;
    for (uint32_t page = 0; page < page_count; page++)
        stream->slots[page] = (struct page_slot){.wanted_at = PAGE_UNWANTED, .clip = clip};
    atomic_fetch_add(&stream_count, 1);
    return stream;
}

static bool is_pinned(const struct stream *stream, int64_t page)
{
    return stream->slots[page].wanted_at == PAGE_PINNED;
}

void stream_free(struct stream *stream)
{
    if (!stream)
        return;
    for (uint32_t page = 0; page < stream->page_count; page++) {
        if (is_pinned(stream, page))
            free((float *)stream->slots[page].samples);
    }
    if (stream->descriptor >= 0) {
        file_close(stream->descriptor);
        atomic_fetch_sub(&descriptors_kept, 1);
    }
    atomic_fetch_sub(&stream_count, 1);
    free(stream);
}

bool stream_any_exists(void)
{
    return atomic_load(&stream_count) > 0;
}

static int read_checked(const struct clip *clip, int descriptor, uint32_t page, float *samples)
{
    size_t size = clip_page_bytes(clip);
    uint64_t checksum = 0;
    int64_t offset = stream_page_offset(clip, page);
    int64_t got = file_read_at(descriptor, samples, size, offset);
    if (got == (int64_t)size)
        got = file_read_at(descriptor, &checksum, sizeof checksum, offset + got);
    else if (got >= 0)
        return EBADMSG;
    if (got < 0)
        return errno;
    bool is_intact = got == sizeof checksum &&
                     checksum == checksum_bytes(clip->stream->checksum_seed + page, samples, size);
    return is_intact ? 0 : EBADMSG;
}

/* A newer file may have taken the name, and must not be deleted. */
static void delete_file(const struct stream *stream)
{
    if (file_status(stream->path).inode == stream->inode)
        remove(stream->path);
}

int stream_read(const struct clip *clip, uint32_t page, float *samples)
{
    const struct stream *stream = clip->stream;
    bool is_open = stream->descriptor >= 0;
    int descriptor = is_open ? stream->descriptor : file_open_to_read(stream->path);
    if (descriptor < 0)
        return errno;
    int error = read_checked(clip, descriptor, page, samples);
    if (!is_open)
        file_close(descriptor);
    if (error == EBADMSG)
        delete_file(stream);
    return error;
}

static int64_t page_of(const struct clip *clip, int64_t frame)
{
    return MIN(MAX(frame, 0), (int64_t)clip->frames - 1) / PAGE_FRAMES;
}

static int pin_page(struct clip *clip, uint32_t page)
{
    if (is_pinned(clip->stream, page))
        return 0;
    float *samples = malloc(clip_page_bytes(clip));
    int error = samples ? stream_read(clip, page, samples) : ENOMEM;
    if (error) {
        free(samples);
        return error;
    }
    clip->stream->slots[page].samples = samples;
    clip->stream->slots[page].wanted_at = PAGE_PINNED;
    return 0;
}

int stream_pin(struct clip *clip, int64_t first, int64_t last)
{
    int error = 0;
    for (int64_t page = page_of(clip, first); !error && page <= page_of(clip, last); page++)
        error = pin_page(clip, (uint32_t)page);
    return error;
}

bool stream_is_pinned(const struct clip *clip, int64_t first, int64_t last)
{
    for (int64_t page = page_of(clip, first); page <= page_of(clip, last); page++) {
        if (!is_pinned(clip->stream, page))
            return false;
    }
    return true;
}
