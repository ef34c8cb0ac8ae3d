/* What a decoder must do. It sees one part of a file: all of an ordinary file, a link of a chained
 * Ogg, or one of several MP3s that were joined. To add a format, write a file that defines a
 * decoder, and give it a row in format.c. */
#pragma once

#include "assets/decoders/problems.h"
#include "assets/framing/input.h"

/* A loop as a file states it, whether or not it fits. */
struct stated_loop {
    enum { LOOP_NOT_STATED, LOOP_IN_CHUNK, LOOP_IN_TAGS } source;
    int64_t first, end; /* A number that cannot be read is negative. The end is exclusive. */
};

#define LOOP_TO_THE_END INT64_MAX

struct probe {
    uint32_t rate, channels;
    int64_t frames;
    /* If this is set, the part is decoded to find its length, and `frames` is its claim or 0. */
    bool needs_measuring;
    enum flaw ending; /* This flaw comes after the last frame. */
    struct stated_loop loop;
    uint8_t speakers[CLIP_MAX_CHANNELS]; /* A part with more channels leaves these alone. */
};

/* A run of decoded frames, which lasts until the reader's next call. */
struct block {
    int64_t first; /* Frames count from the part's start. Any before 0 are dropped. */
    uint32_t frames, rate, channels;
    const float *interleaved;
    float *const *planes; /* A block has either planes or interleaved samples. */
    enum flaw flaw;       /* This flaw comes before the block, or before the end. */
};

/* Each decoder's own state begins with this. */
struct reader {
    /* Pages are decoded in fixed groups of this many, each after a seek to the group's start, so
     * that a page's samples never depend on history. 0 means that the part cannot seek. */
    uint32_t group_pages;
};

struct decoder {
    /* Returns the size of the part with which the input begins. NULL means that it is all. */
    int64_t (*find_end)(const struct input *input);
    /* The probe is all zeroes at first. Returns false after a fault. */
    bool (*probe)(const struct input *input, struct probe *probe, struct audio_problems *problems);
    /* Returns NULL after a fault. */
    struct reader *(*open)(const struct input *input, struct audio_problems *problems);
    /* The block is all zeroes at first. Blocks come in order. Returns false at the end. */
    bool (*decode)(struct reader *reader, struct block *block);
    /* Goes to the frame or somewhat before it, and forgets all that was decoded. After a failure
     * the reader can only be closed. */
    bool (*seek)(struct reader *reader, int64_t frame);
    void (*close)(struct reader *reader);
    /* A whole part may end this many frames before its probed length. */
    uint32_t length_tolerance;
};

extern const struct decoder flac_decoder, ogg_flac_decoder, mp3_decoder, opus_decoder,
    sndfile_decoder, ogg_sndfile_decoder, vorbis_decoder;
