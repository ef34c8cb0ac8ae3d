/* A decoded audio file. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { CLIP_MAX_CHANNELS = 64, PAGE_FRAMES = 16384 };

/* Far above any sound, yet too small for a filter to overflow on. */
#define CLIP_MAX_SAMPLE 1e9f

enum speaker {
    SPEAKER_LEFT,
    SPEAKER_RIGHT,
    SPEAKER_CENTRE, /* also the one channel of a mono clip */
    SPEAKER_LFE,
    SPEAKER_BACK_LEFT,
    SPEAKER_BACK_RIGHT,
    SPEAKER_SIDE_LEFT,
    SPEAKER_SIDE_RIGHT,
    SPEAKER_BACK_CENTRE,
    SPEAKER_OTHER, /* a channel whose place nothing tells */
    SPEAKER_COUNT
};

/* A clip that stays on disk, decoded, to be read a page at a time. */
struct stream;

struct clip {
    uint32_t id; /* in NAMES_CLIP: its path from the project's folder */
    uint32_t rate, channels;
    uint32_t frames;               /* at least 1 */
    uint32_t loop_first, loop_end; /* the file's own loop, else all of it */
    float *samples;        /* one channel after another; within CLIP_MAX_SAMPLE; NULL if streamed */
    struct stream *stream; /* NULL if it is resident */
    uint8_t speakers[CLIP_MAX_CHANNELS];
    _Atomic uint32_t references;
};

/* Models share the clips whose files have not changed. The first takes over the samples or the
 * stream of `decoded`, or returns NULL if memory runs out. A clip lasts until each has freed it. */
const struct clip *clip_keep(const struct clip *decoded);
const struct clip *clip_retain(const struct clip *clip);
void clip_release(const struct clip *clip);

static inline uint32_t clip_page_count(const struct clip *clip)
{
    return (clip->frames - 1) / PAGE_FRAMES + 1;
}
