#include "model/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/macros.h"

/* Streams take no more than a quarter of the descriptors that the process may have. */
enum { DESCRIPTOR_SHARE = 4 };

static atomic_size_t descriptors_kept;

static uint64_t stir(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9E3779B97F4A7C15u;
    return sum ^ sum >> 29;
}

uint64_t stream_checksum(uint64_t seed, const void *bytes, size_t size)
{
    const char *at = bytes;
    uint64_t sum = stir(seed, size), word = 0;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        sum = stir(sum, word);
    }
    word = 0;
    memcpy(&word, at, size);
    return stir(sum, word);
}

static int keep_if_spare(int descriptor)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    bool is_spare = atomic_fetch_add(&descriptors_kept, 1) < limit.rlim_cur / DESCRIPTOR_SHARE;
    int copy = is_spare ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0)
        atomic_fetch_sub(&descriptors_kept, 1);
    return copy;
}

struct stream *stream_create(const char *path, int descriptor, uint64_t seal)
{
    size_t size = strlen(path) + 1;
    struct stream *stream = calloc(1, sizeof *stream + size);
    if (!stream)
        return NULL;
    struct stat status = {0};
    fstat(descriptor, &status);
    stream->seal = seal;
    stream->descriptor = keep_if_spare(descriptor);
    stream->inode = status.st_ino;
    memcpy(stream->path, path, size);
    return stream;
}

void stream_free(struct stream *stream)
{
    if (!stream)
        return;
    while (stream->pins) {
        struct pin *pin = stream->pins;
        stream->pins = pin->next;
        free(pin);
    }
    if (stream->descriptor >= 0) {
        close(stream->descriptor);
        atomic_fetch_sub(&descriptors_kept, 1);
    }
    free(stream->slots);
    free(stream);
}

static int read_checked(const struct clip *clip, int descriptor, uint32_t page, float *samples)
{
    size_t size = clip_page_bytes(clip);
    uint64_t checksum = 0;
    struct iovec parts[] = {{samples, size}, {&checksum, sizeof checksum}};
    ssize_t got = preadv(descriptor, parts, COUNT_OF(parts), stream_page_offset(clip, page));
    if (got < 0)
        return errno;
    bool is_sound = (size_t)got == size + sizeof checksum &&
                    checksum == stream_checksum(clip->stream->seal + page, samples, size);
    return is_sound ? 0 : EBADMSG;
}

/* The name may have gone to a newer file. */
static void delete_file(const struct stream *stream)
{
    struct stat status;
    if (stat(stream->path, &status) == 0 && status.st_ino == stream->inode)
        unlink(stream->path);
}

int stream_read(const struct clip *clip, uint32_t page, float *samples)
{
    const struct stream *stream = clip->stream;
    bool is_open = stream->descriptor >= 0;
    int descriptor =
        is_open ? stream->descriptor : open(stream->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return errno;
    int error = read_checked(clip, descriptor, page, samples);
    if (!is_open)
        close(descriptor);
    if (error == EBADMSG)
        delete_file(stream);
    return error;
}

static bool has_pin(const struct stream *stream, int64_t page)
{
    const struct pin *pin = stream->pins;
    while (pin && pin->page != page)
        pin = pin->next;
    return pin != NULL;
}

static int64_t page_of(const struct clip *clip, int64_t frame)
{
    return MIN(MAX(frame, 0), (int64_t)clip->frames - 1) / PAGE_FRAMES;
}

static int pin_page(struct clip *clip, uint32_t page)
{
    if (has_pin(clip->stream, page))
        return 0;
    struct pin *pin = malloc(sizeof *pin + clip_page_bytes(clip));
    int error = pin ? stream_read(clip, page, pin->samples) : ENOMEM;
    if (error || !pin) {
        free(pin);
        return error;
    }
    pin->page = page;
    pin->next = clip->stream->pins;
    clip->stream->pins = pin;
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
        if (!has_pin(clip->stream, page))
            return false;
    }
    return true;
}
