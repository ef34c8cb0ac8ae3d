/* The labelled cue points of a WAV file. */
#pragma once

#include "assets/decoders/audio_info.h"
#include "assets/framing/input.h"

/* Further cues are passed over, and a longer label is cut short. */
enum { MAX_CUES = 65536, MAX_CUE_LABEL_BYTES = 1000 };

/* Returns whether the file has cue points, with labels or without. */
bool cues_exist(const struct input *input);

/* Reads the cues that lie within the file's `frames`. Returns false if memory runs out. */
bool cues_read(const struct input *input, uint32_t frames, struct cues *cues);
