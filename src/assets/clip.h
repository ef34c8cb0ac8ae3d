/* The handle of one audio file's sound. It knows the file's format and length, which never change,
 * and it has a slot for each page of samples. A stream has many pages, and any other clip is one
 * page. A page may or may not be in memory: see assets/pages.h. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "assets/decoders/audio_info.h"
#include "assets/stamp.h"

/* These are special values of `wanted_at`. */
#define PAGE_UNWANTED INT64_MIN
#define PAGE_LEAVING (INT64_MIN + 1)
#define PAGE_NEVER_USED (INT64_MIN + 2)

/* The engine and the streamer share a page, by the rules in assets/pages.c. */
struct page {
    _Atomic(const float *) samples; /* This is NULL unless the page is in memory. */
    _Atomic int64_t wanted_at;      /* The page was last wanted at this frame. */
    _Atomic int64_t late_in;        /* The page counts as late in the block that starts here. */
    int64_t reported_in;            /* The engine last reported the page as late in this block. */
    _Atomic bool has_failed;        /* The present request could not be met. */
    _Atomic bool last_read_failed;  /* This outlasts the request. */
    struct page *next_request;
    struct clip *clip;
    struct stored_page *stored; /* This belongs to assets/page_store.c. */
};

struct clip {
    uint32_t id; /* The creator chooses the id. A model uses the clip's id in NAMES_CLIP. */
    uint32_t rate, channels;
    uint32_t frames;               /* There is at least one frame. */
    uint32_t loop_first, loop_end; /* The loop is the file's own, or else the whole clip. */
    uint32_t page_frames;          /* A page's channels lie this many samples apart. */
    bool is_streamed;
    const uint8_t *speakers; /* Each channel has an enum speaker. */
    const char *name;        /* The log calls the clip by this name. */
    const char *path;
    struct cues cues;   /* The clip owns these. */
    struct stamp stamp; /* The file was in this state when it was probed. */

    /* The remaining members are private to assets/. */
    _Atomic uint32_t references;
    _Atomic uint32_t players; /* The engine is playing the clip this many times. */
    _Atomic uint32_t stored_pages;
    uint32_t waiting_pages;
    struct open_file *file;
    bool has_logged_fault, has_logged_damage;
    struct page pages[];
};

/* Makes a clip with one reference and no page in memory. Returns NULL if memory runs out. */
struct clip *clip_create(uint32_t id, const char *name, const char *path,
                         const struct audio_info *info, bool is_streamed);

/* Any thread may add a reference. */
const struct clip *clip_retain(const struct clip *clip);
/* The last release frees the clip, so the audio thread must not call this. NULL is ignored. */
void clip_release(const struct clip *clip);

struct audio_info clip_info(const struct clip *clip);

static inline uint32_t clip_page_count(const struct clip *clip)
{
    return (clip->frames - 1) / clip->page_frames + 1;
}

/* Returns the index of the page that holds the frame, or of the nearest if no page does. */
static inline uint32_t clip_page_at(const struct clip *clip, int64_t frame)
{
    if (!clip->is_streamed || frame < 0)
        return 0;
    return (uint32_t)(frame < clip->frames ? frame : clip->frames - 1) / PAGE_FRAMES;
}

static inline struct page *clip_page(const struct clip *clip, uint32_t index)
{
    return (struct page *)&clip->pages[index];
}

static inline size_t clip_page_bytes(const struct clip *clip)
{
    return (size_t)clip->channels * clip->page_frames * sizeof(float);
}

/* Returns whether the streamer is keeping any page of the clip, or may be asked to. */
static inline bool clip_is_in_use(const struct clip *clip)
{
    return atomic_load(&clip->stored_pages) > 0;
}
