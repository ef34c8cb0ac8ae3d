/* The handle of one audio file's sound. A clip is either resident, with all of its samples in
 * memory, or streamed, and read a page at a time through assets/pages.h. Once it has been shared
 * it never changes, so any thread may read it. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "assets/decoders/audio_info.h"

struct clip {
    uint32_t id; /* The creator chooses the id. A model uses the clip's id in NAMES_CLIP. */
    uint32_t rate, channels;
    uint32_t frames;                     /* There is at least one frame. */
    uint32_t loop_first, loop_end;       /* The loop is the file's own, or else the whole clip. */
    uint8_t speakers[CLIP_MAX_CHANNELS]; /* Each channel has an enum speaker. */

    /* The remaining members are private to assets/. A finished clip has samples or a stream. */
    float *samples; /* The channels lie one after another. */
    struct stream *stream;
    _Atomic uint32_t references;
    char name[]; /* The log calls the clip by this name. */
};

/* Makes a clip with one reference and no sound yet. Returns NULL if memory runs out. */
struct clip *clip_create(uint32_t id, const char *name);

/* Makes a resident clip from a copy of `samples`, which holds one channel after another. The
 * speakers are in WAV order, and the whole clip loops. Returns NULL if memory runs out. */
struct clip *clip_from_samples(const float *samples, uint32_t frames, uint32_t channels,
                               uint32_t rate);

/* Any thread may add a reference. */
const struct clip *clip_retain(const struct clip *clip);
/* The last release frees the clip, so the audio thread must not call this. NULL is ignored. */
void clip_release(const struct clip *clip);

/* Frees the samples or the stream of a clip that has not been shared yet. */
void clip_unload(struct clip *clip);

static inline bool clip_is_streamed(const struct clip *clip)
{
    return clip->stream != NULL;
}

/* Returns all the frames of one channel. The clip must not be streamed. */
static inline const float *clip_resident_channel(const struct clip *clip, uint32_t channel)
{
    return clip->samples + (size_t)channel * clip->frames;
}

static inline uint32_t clip_page_count(const struct clip *clip)
{
    return (clip->frames - 1) / PAGE_FRAMES + 1;
}
