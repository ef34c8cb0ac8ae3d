#include "assets/cache.h"

#include <errno.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "assets/checksum.h"
#include "assets/decode.h"
#include "assets/stream.h"
#include "base/macros.h"
#include "os/descriptor.h"

/* The number must rise with every change to the layout, or to what decoding gives. */
#define LAYOUT "foleyd pages 1\n"

/* The resampler reads at most this far to either side of a voice's read position. */
enum { REACH_FRAMES = 1024 };

struct header {
    char version[16];
    uint32_t rate, channels, frames, loop_first, loop_end, unused;
    uint8_t speakers[CLIP_MAX_CHANNELS];
    char flaw[FLAW_BYTES];
    /* The checksum covers the members above, and starts from the entry's seed. */
    uint64_t checksum;
};
_Static_assert(sizeof(struct header) <= STREAM_HEADER_BYTES, "the header must fit");

/* Where a file's copy belongs, and the seed of its checksums if it is up to date. */
struct cache_entry {
    char path[PATH_MAX];
    uint64_t checksum_seed;
};

struct writer {
    struct sink sink;
    int descriptor;
    uint64_t checksum_seed;
    float *page;
    int error;
};

/* The time of the last change of status shows a file that was rewritten and then given its old
 * date again. Another libsndfile may decode to other samples. */
static bool identify(const struct cache *cache, const struct clip_file *file,
                     struct cache_entry *entry)
{
    char real[PATH_MAX];
    if (!file_real_path(file->path, real))
        return false;
    uint64_t key = checksum_bytes(0, real, strlen(real));
    cache_path(cache, key, entry->path);

    const struct file_status *status = &file->status;
    const uint64_t facts[] = {
        status->size,
        status->inode,
        status->modified.tv_sec,
        status->modified.tv_nsec,
        status->changed.tv_sec,
        status->changed.tv_nsec,
        PAGE_FRAMES,
    };
    const char *decoder = sf_version_string();
    entry->checksum_seed = checksum_bytes(key, facts, sizeof facts);
    entry->checksum_seed = checksum_bytes(entry->checksum_seed, decoder, strlen(decoder));
    return true;
}

static uint64_t header_checksum(const struct header *header, uint64_t checksum_seed)
{
    return checksum_bytes(checksum_seed, header, offsetof(struct header, checksum));
}

struct frame_range {
    int64_t first, last;
};

/* Returns a quarter of a second, for a voice to play from while later pages are read. */
static struct frame_range frames_to_pin(const struct clip *clip, double seconds, uint32_t frame)
{
    int64_t first = (int64_t)MIN(seconds * clip->rate + frame, (double)clip->frames);
    return (struct frame_range){first - REACH_FRAMES, first + clip->rate / 4 + REACH_FRAMES};
}

static int pin_from(struct clip *clip, double seconds, uint32_t frame)
{
    struct frame_range frames = frames_to_pin(clip, seconds, frame);
    return stream_pin(clip, frames.first, frames.last);
}

bool cache_has_pins(const struct clip *clip, const struct entry_point *points)
{
    for (const struct entry_point *point = points; point; point = point->next) {
        struct frame_range frames = frames_to_pin(clip, point->seconds, point->frame);
        if (!stream_is_pinned(clip, frames.first, frames.last))
            return false;
    }
    return true;
}

/* Returns 0 or an errno. */
static int open_stream(struct clip_file *file, const struct cache_entry *entry, int descriptor)
{
    struct clip *clip = file->clip;
    clip->stream = stream_create(clip, entry->path, descriptor, entry->checksum_seed);
    int error = clip->stream ? pin_from(clip, 0, 0) : ENOMEM;
    if (!error)
        error = pin_from(clip, 0, clip->loop_first);
    for (const struct entry_point *point = file->entry_points; point && !error; point = point->next)
        error = pin_from(clip, point->seconds, point->frame);
    if (error)
        clip_unload(clip);
    return error;
}

static bool read_header(struct clip_file *file, int descriptor, uint64_t checksum_seed)
{
    struct header header;
    if (file_read(descriptor, &header, sizeof header) != sizeof header ||
        memcmp(header.version, LAYOUT, sizeof LAYOUT) != 0 ||
        header.checksum != header_checksum(&header, checksum_seed))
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
    return (int64_t)file_descriptor_status(descriptor).size ==
           stream_page_offset(clip, clip_page_count(clip));
}

bool cache_find(const struct cache *cache, struct clip_file *file)
{
    struct cache_entry entry;
    if (!cache->folder[0] || !identify(cache, file, &entry))
        return false;
    int descriptor = file_open_to_read(entry.path);
    if (descriptor < 0)
        return false;
    bool found = read_header(file, descriptor, entry.checksum_seed) &&
                 !open_stream(file, &entry, descriptor);
    if (found)
        file_touch(descriptor); /* A copy's date tells when it was last used. */
    file_close(descriptor);
    return found;
}

static bool put(struct writer *writer, const void *bytes, size_t size, int64_t offset)
{
    if (!writer->error && !file_write_at(writer->descriptor, bytes, size, offset))
        writer->error = errno;
    return !writer->error;
}

/* Leaves the writer's page silent, which pads the last page. */
static bool put_page(struct writer *writer, const struct clip *clip, uint32_t page)
{
    size_t size = clip_page_bytes(clip);
    int64_t offset = stream_page_offset(clip, page);
    uint64_t checksum = checksum_bytes(writer->checksum_seed + page, writer->page, size);
    put(writer, writer->page, size, offset);
    memset(writer->page, 0, size);
    return put(writer, &checksum, sizeof checksum, offset + (int64_t)size);
}

static bool write_frames(struct sink *sink, struct clip_file *file, const float *samples,
                         size_t frames)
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
    header.checksum = header_checksum(&header, writer->checksum_seed);
    return put(writer, &header, sizeof header, 0);
}

static bool write_copy(struct writer *writer, struct clip_file *file)
{
    const struct clip *clip = file->clip;
    return clip_file_decode_to(file, &writer->sink) &&
           (clip->frames % PAGE_FRAMES == 0 || put_page(writer, clip, clip_page_count(clip) - 1)) &&
           put_header(writer, file);
}

/* Sets errno on failure. */
static bool flush_to_disk(int descriptor)
{
    uv_fs_t request;
    int result = uv_fs_fdatasync(NULL, &request, descriptor, NULL);
    uv_fs_req_cleanup(&request);
    errno = -result;
    return result == 0;
}

void cache_add(const struct cache *cache, struct clip_file *file)
{
    struct cache_entry entry;
    char temporary[PATH_MAX];
    int descriptor = identify(cache, file, &entry) ? cache_open_temporary(cache, temporary) : -1;
    if (descriptor < 0) {
        file->cache_error = errno;
        return;
    }
    struct writer writer = {
        {.take = write_frames}, descriptor, .checksum_seed = entry.checksum_seed};
    bool is_written = write_copy(&writer, file);
    if (is_written && flush_to_disk(descriptor) && rename(temporary, entry.path) == 0) {
        file->cache_error = open_stream(file, &entry, descriptor);
    } else {
        file->cache_error = is_written ? errno : writer.error;
        remove(temporary);
    }
    free(writer.page);
    file_close(descriptor);
}
