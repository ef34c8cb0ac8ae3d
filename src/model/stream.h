/* A clip that stays on disk, decoded, to be read a page at a time. In the file a page is
 * PAGE_FRAMES floats of each channel in turn, then a checksum. The last is filled with silence. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "model/clip.h"

/* What comes before the first page is the business of whoever writes the file. */
enum { STREAM_HEADER_BYTES = 512 };

/* A page that stays in memory for as long as its stream lasts. */
struct pin {
    struct pin *next;
    uint32_t page;
    float samples[];
};

struct stream {
    struct pin *pins;
    struct page_slot *slots; /* from malloc(), once it is to be played: see link/pages.h */
    bool has_failed;         /* to be read, as the log has been told */
    uint64_t seal;  /* begins each checksum, so that no other file's pages pass for this one's */
    int descriptor; /* -1 if so many are open that this file is opened for each read */
    ino_t inode;
    char path[];
};

static inline size_t clip_page_bytes(const struct clip *clip)
{
    return (size_t)clip->channels * PAGE_FRAMES * sizeof(float);
}

static inline off_t stream_page_offset(const struct clip *clip, uint32_t page)
{
    return STREAM_HEADER_BYTES + (off_t)page * (off_t)(clip_page_bytes(clip) + sizeof(uint64_t));
}

/* Finds accidents, not forgeries. */
uint64_t stream_checksum(uint64_t seed, const void *bytes, size_t size);

/* Keeps a copy of the descriptor if one can be spared, so that the stream outlives its file's
 * name. NULL if memory runs out. */
struct stream *stream_create(const char *path, int descriptor, uint64_t seal);
void stream_free(struct stream *stream);

/* Fills clip_page_bytes() of `samples`. Returns 0 or an errno: EBADMSG if the file is damaged, in
 * which case it is also deleted, for the next load to make again. It blocks; any number of threads
 * may call it at once. */
int stream_read(const struct clip *clip, uint32_t page, float *samples);

/* Keeps those of the frames from `first` to `last` that the clip has in memory. Returns as
 * stream_read() does. Only for the loader. */
int stream_pin(struct clip *clip, int64_t first, int64_t last);
/* Whether that has been done. */
bool stream_is_pinned(const struct clip *clip, int64_t first, int64_t last);
