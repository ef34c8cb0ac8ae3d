/* The tags that taggers put around MP3s, and around other files too: ID3v1, ID3v2 and APE. */
#pragma once

#include "assets/framing/input.h"

enum { ID3_HEAD_BYTES = 32, ID3V1_BYTES = 128 };

/* Tells whether a tag begins with these ID3_HEAD_BYTES. */
bool id3_is_tag(const uint8_t *head);

/* Returns the offset after the tags at `offset` and any zeroes that pad them. */
int64_t id3_skip(const struct input *input, int64_t offset);
