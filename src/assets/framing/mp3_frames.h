/* Reads the headers of MPEG audio frames, and the Xing or Info tag that may stand in the first. */
#pragma once

#include "assets/framing/input.h"

/* Tells whether these four bytes can begin a frame. */
bool mp3_is_header(const uint8_t *bytes);

/* Tells whether the frame at the offset leaves its bit rate unstated. */
bool mp3_is_free_format(const struct input *input, int64_t offset);

/* Returns the offset of the first frame, which may follow tags and some junk, or -1. */
int64_t mp3_find_first_frame(const struct input *input);

/* Returns the offset of the next run of frames, or -1. A free format's are not found. */
int64_t mp3_find_next_frame(const struct input *input, int64_t offset);

struct mp3_tag {
    uint32_t rate, channels;
    uint32_t frame_length; /* Each MPEG frame decodes to this many frames of sound. */
    /* The stream has this many MPEG frames after the tag, and this many bytes with it, or 0. */
    int64_t frame_count, bytes;
    uint32_t delay, padding; /* The encoder added this many frames at each end. */
};

/* Returns false if there is no tag at the offset. */
bool mp3_read_tag(const struct input *input, int64_t offset, struct mp3_tag *tag);

/* Only encoders that state their delay are trusted to have counted properly. */
static inline bool mp3_tag_is_trusted(const struct mp3_tag *tag)
{
    return tag->delay > 0 && tag->frame_count > 0 && tag->frame_count < tag->bytes / 16;
}

/* Reads the first frame's tag. Returns where that says the stream ends, if what follows there is
 * the end of the input, a tag or another stream, and otherwise 0. */
int64_t mp3_find_stated_end(const struct input *input, struct mp3_tag *tag);
