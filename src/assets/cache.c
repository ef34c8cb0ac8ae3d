#include "assets/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "assets/checksum.h"
#include "assets/decode.h"
#include "assets/stream.h"
#include "base/macros.h"

/* Counts every change to the layout, or to what decoding gives. */
#define LAYOUT "foleyd pages 1\n"

/* The resampler reads this far to either side of a voice's place, at most. */
enum { REACH_FRAMES = 1024 };

struct header {
    char version[16];
    uint32_t rate, channels, frames, loop_first, loop_end, unused;
    uint8_t speakers[CLIP_MAX_CHANNELS];
    char flaw[FLAW_BYTES];
    uint64_t checksum; /* of the above, from the seal */
};
_Static_assert(sizeof(struct header) <= STREAM_HEADER_BYTES, "the header must fit");

/* Where a file's copy belongs, and the seal that it has if it is up to date. */
struct copy {
    char path[PATH_MAX];
    uint64_t seal;
};

struct writer {
    struct sink sink;
    int descriptor;
    uint64_t seal;
    float *page;
    int error;
};

/* The time of the last change of status shows a file that was rewritten and then given its old
 * date again. Another libsndfile may decode to other samples. */
static bool identify(const struct cache *cache, const struct clip_file *file, struct copy *copy)
{
    char real[PATH_MAX];
    if (!realpath(file->path, real))
        return false;
    uint64_t key = checksum_bytes(0, real, strlen(real));
    cache_path(cache, key, copy->path);

    const struct stat *status = &file->status;
    const uint64_t facts[] = {
        status->st_size,
        status->st_ino,
        status->st_mtim.tv_sec,
        status->st_mtim.tv_nsec,
        status->st_ctim.tv_sec,
        status->st_ctim.tv_nsec,
        PAGE_FRAMES,
    };
    const char *decoder = sf_version_string();
    copy->seal = checksum_bytes(key, facts, sizeof facts);
    copy->seal = checksum_bytes(copy->seal, decoder, strlen(decoder));
    return true;
}

static uint64_t header_checksum(const struct header *header, uint64_t seal)
{
    return checksum_bytes(seal, header, offsetof(struct header, checksum));
}

struct frames {
    int64_t first, last;
};

/* Enough for a voice to play from while the pages after it are read: a quarter of a second. */
static struct frames frames_to_pin(const struct clip *clip, double seconds, uint32_t frame)
{
    int64_t first = (int64_t)MIN(seconds * clip->rate + frame, (double)clip->frames);
    return (struct frames){first - REACH_FRAMES, first + clip->rate / 4 + REACH_FRAMES};
}

static int pin_from(struct clip *clip, double seconds, uint32_t frame)
{
    struct frames frames = frames_to_pin(clip, seconds, frame);
    return stream_pin(clip, frames.first, frames.last);
}

bool cache_has_pins(const struct clip *clip, const struct entry_point *points)
{
    for (const struct entry_point *point = points; point; point = point->next) {
        struct frames frames = frames_to_pin(clip, point->seconds, point->frame);
        if (!stream_is_pinned(clip, frames.first, frames.last))
            return false;
    }
    return true;
}

/* Returns 0 or an errno. */
static int open_stream(struct clip_file *file, const struct copy *copy, int descriptor)
{
    struct clip *clip = file->clip;
    clip->stream = stream_create(clip, copy->path, descriptor, copy->seal);
    int error = clip->stream ? pin_from(clip, 0, 0) : ENOMEM;
    if (!error)
        error = pin_from(clip, 0, clip->loop_first);
    for (const struct entry_point *point = file->entry_points; point && !error; point = point->next)
        error = pin_from(clip, point->seconds, point->frame);
    if (error)
        clip_unload(clip);
    return error;
}

static bool read_header(struct clip_file *file, int descriptor, uint64_t seal)
{
    struct header header;
    if (read(descriptor, &header, sizeof header) != sizeof header ||
        memcmp(header.version, LAYOUT, sizeof LAYOUT) != 0 ||
        header.checksum != header_checksum(&header, seal))
        return false;
    struct clip *clip = file->clip;
    clip->rate = header.rate;
    clip->channels = header.channels;
    clip->frames = header.frames;
    clip->loop_first = header.loop_first;
    clip->loop_end = header.loop_end;
    memcpy(clip->speakers, header.speakers, sizeof clip->speakers);
    memcpy(file->cached_flaw, header.flaw, FLAW_BYTES);
    file->flaw = header.flaw[0] ? file->cached_flaw : NULL;
    return lseek(descriptor, 0, SEEK_END) == stream_page_offset(clip, clip_page_count(clip));
}

bool cache_find(const struct cache *cache, struct clip_file *file)
{
    struct copy copy;
    if (!cache->folder[0] || !identify(cache, file, &copy))
        return false;
    int descriptor = open(copy.path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    bool found = read_header(file, descriptor, copy.seal) && !open_stream(file, &copy, descriptor);
    if (found)
        futimens(descriptor, NULL); /* its date tells when it was last used */
    close(descriptor);
    return found;
}

/* A short write gives no reason, but the next one does. */
static bool put(struct writer *writer, const void *bytes, size_t size, off_t offset)
{
    for (size_t done = 0; done < size && !writer->error;) {
        ssize_t wrote = pwrite(writer->descriptor, (const char *)bytes + done, size - done,
                               offset + (off_t)done);
        if (wrote < 0)
            writer->error = errno;
        else
            done += (size_t)wrote;
    }
    return !writer->error;
}

/* Leaves the writer's page silent, which is how the last one is filled out. */
static bool put_page(struct writer *writer, const struct clip *clip, uint32_t page)
{
    size_t size = clip_page_bytes(clip);
    off_t offset = stream_page_offset(clip, page);
    uint64_t checksum = checksum_bytes(writer->seal + page, writer->page, size);
    put(writer, writer->page, size, offset);
    memset(writer->page, 0, size);
    return put(writer, &checksum, sizeof checksum, offset + (off_t)size);
}

static bool take(struct sink *sink, struct clip_file *file, const float *samples, size_t frames)
{
    struct writer *writer = CONTAINER_OF(sink, struct writer, sink);
    const struct clip *clip = file->clip;
    if (!writer->page)
        writer->page = calloc(1, clip_page_bytes(clip));
    if (!writer->page) {
        writer->error = ENOMEM;
        return false;
    }
    for (uint32_t frame = clip->frames; frame < clip->frames + frames; frame++) {
        for (size_t channel = 0; channel < clip->channels; channel++)
            writer->page[channel * PAGE_FRAMES + frame % PAGE_FRAMES] = *samples++;
        if ((frame + 1) % PAGE_FRAMES == 0 && !put_page(writer, clip, frame / PAGE_FRAMES))
            return false;
    }
    return true;
}

static bool put_header(struct writer *writer, const struct clip_file *file)
{
    const struct clip *clip = file->clip;
    struct header header = {LAYOUT,       clip->rate,       clip->channels,
                            clip->frames, clip->loop_first, .loop_end = clip->loop_end};
    memcpy(header.speakers, clip->speakers, sizeof header.speakers);
    snprintf(header.flaw, sizeof header.flaw, "%s", file->flaw ? file->flaw : "");
    header.checksum = header_checksum(&header, writer->seal);
    return put(writer, &header, sizeof header, 0);
}

static bool write_copy(struct writer *writer, struct clip_file *file)
{
    const struct clip *clip = file->clip;
    return clip_file_decode_to(file, &writer->sink) &&
           (clip->frames % PAGE_FRAMES == 0 || put_page(writer, clip, clip_page_count(clip) - 1)) &&
           put_header(writer, file);
}

void cache_add(const struct cache *cache, struct clip_file *file)
{
    struct copy copy;
    char temporary[PATH_MAX];
    int descriptor = identify(cache, file, &copy) ? cache_open_temporary(cache, temporary) : -1;
    if (descriptor < 0) {
        file->cache_error = errno;
        return;
    }
    struct writer writer = {{.take = take}, descriptor, .seal = copy.seal};
    bool is_written = write_copy(&writer, file);
    if (is_written && fdatasync(descriptor) == 0 && rename(temporary, copy.path) == 0) {
        file->cache_error = open_stream(file, &copy, descriptor);
    } else {
        file->cache_error = is_written ? errno : writer.error;
        unlink(temporary);
    }
    free(writer.page);
    close(descriptor);
}
