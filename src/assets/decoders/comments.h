/* Reads loop tags and FLAC's channel mask from Vorbis comments. */
#pragma once

#include "assets/decoders/decoder.h"

enum comment_key {
    COMMENT_LOOP_START,
    COMMENT_LOOP_LENGTH,
    COMMENT_LOOP_END,
    COMMENT_CHANNEL_MASK,
    COMMENT_KEY_COUNT
};

/* All zeroes means that there are no comments. The first of each key counts. */
struct comments {
    bool has[COMMENT_KEY_COUNT];
    int64_t values[COMMENT_KEY_COUNT]; /* A value that is no whole number is -1. */
};

/* Adds one "KEY=value". */
void comments_add(struct comments *comments, const char *text, size_t length);

/* Adds all of a comment header, from its vendor's length on. Returns false if it is malformed. */
bool comments_add_header(struct comments *comments, const uint8_t *bytes, size_t size);

struct stated_loop comments_loop(const struct comments *comments);
/* Finds the loop in a list of comments, as libvorbis and opusfile give it. */
struct stated_loop comments_loop_in(char *const *texts, const int *lengths, int count);

/* Returns 0 if there is no mask. */
uint32_t comments_channel_mask(const struct comments *comments);
