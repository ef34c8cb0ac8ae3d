/* The storage of a streamed clip: a decoded copy in the cache, and a slot for each of its pages.
 * In the file, a page is PAGE_FRAMES floats of each channel in turn, and then a checksum. The last
 * page is padded with silence. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "assets/clip.h"

/* The first page comes after this many bytes, which belong to assets/cache.c. */
enum { STREAM_HEADER_BYTES = 512 };

/* These are special values of `wanted_at`. A pinned page stays in memory as long as its stream. */
#define PAGE_UNWANTED INT64_MIN
#define PAGE_PINNED INT64_MAX

/* The engine and the streamer share a slot, by the rules in assets/pages.c. */
struct page_slot {
    _Atomic(const float *) samples; /* This is NULL unless the page is in memory. */
    _Atomic int64_t wanted_at;      /* The engine last wanted the page at this frame. */
    struct page_slot *next_request;
    const struct clip *clip;
};

struct stream {
    char *path;
    int descriptor; /* With too many files open, this is -1 and each read opens the file. */
    uint64_t inode;
    uint64_t checksum_seed; /* The seed keeps another file's pages from passing for this one's. */
    bool has_logged_failure;
    uint32_t page_count;
    struct page_slot slots[];
};

static inline size_t clip_page_bytes(const struct clip *clip)
{
    return (size_t)clip->channels * PAGE_FRAMES * sizeof(float);
}

static inline int64_t stream_page_offset(const struct clip *clip, uint32_t page)
{
    return STREAM_HEADER_BYTES +
           (int64_t)page * (int64_t)(clip_page_bytes(clip) + sizeof(uint64_t));
}

/* Makes a stream for a clip whose length is known. The stream keeps a copy of the descriptor if one
 * can be spared, so that it outlives its file's name. Returns NULL if memory runs out. */
struct stream *stream_create(const struct clip *clip, const char *path, int descriptor,
                             uint64_t checksum_seed);
void stream_free(struct stream *stream);

/* Returns whether the process has any stream at present. */
bool stream_any_exists(void);

/* Fills clip_page_bytes() of `samples`, and returns 0 or an errno. A damaged file gives EBADMSG and
 * is deleted, for the next load to make again. The call blocks, and is safe on any thread. */
int stream_read(const struct clip *clip, uint32_t page, float *samples);

/* Pins the pages that hold the frames from `first` to `last`, which may reach outside the clip.
 * The clip must not have been shared yet. Returns what stream_read() does. */
int stream_pin(struct clip *clip, int64_t first, int64_t last);
bool stream_is_pinned(const struct clip *clip, int64_t first, int64_t last);
