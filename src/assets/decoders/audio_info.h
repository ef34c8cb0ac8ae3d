/* What an audio file says of itself, and what is wrong with it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CLIP_MAX_CHANNELS = 64, PAGE_FRAMES = 16384 };

/* No sample is larger than this. It is far above any sound, yet too small to overflow a filter. */
#define CLIP_MAX_SAMPLE 1e9f

enum speaker {
    SPEAKER_LEFT,
    SPEAKER_RIGHT,
    SPEAKER_CENTRE, /* The one channel of a mono clip counts as the centre. */
    SPEAKER_LFE,
    SPEAKER_BACK_LEFT,
    SPEAKER_BACK_RIGHT,
    SPEAKER_SIDE_LEFT,
    SPEAKER_SIDE_RIGHT,
    SPEAKER_BACK_CENTRE,
    SPEAKER_OTHER, /* The file does not say where the channel belongs. */
    SPEAKER_COUNT
};

struct audio_info {
    uint32_t rate, channels;
    uint32_t frames;                     /* There is at least one frame, and at most INT32_MAX. */
    uint32_t loop_first, loop_end;       /* The loop is the file's own, or else the whole file. */
    uint8_t speakers[CLIP_MAX_CHANNELS]; /* Each channel has an enum speaker. */
    bool has_cues;
};

struct cue {
    uint32_t frame;
    const char *label; /* The label is UTF-8, and not empty. */
};

/* The cues are in order of time. Freeing `items` frees the labels too. */
struct cues {
    struct cue *items;
    uint32_t count;
};

enum { AUDIO_MESSAGE_BYTES = 128 };

/* All zeroes means that nothing is wrong. Each member keeps the first message that it is given. */
struct audio_problems {
    /* The file cannot be read. The text follows "cannot read NAME: ", as in "it is empty". */
    char fault[AUDIO_MESSAGE_BYTES];
    /* These two are warnings, which follow the file's name, as in "is damaged at 0:05". */
    char damage[AUDIO_MESSAGE_BYTES];   /* Less plays than the file holds. */
    char bad_loop[AUDIO_MESSAGE_BYTES]; /* The file's loop is passed over. */
    bool has_non_finite_samples;        /* They were read as silence. */
    bool ran_out_of_memory;
};
