/* Probes a plain FLAC file from its two ends, without decoding any of it. */
#pragma once

#include "assets/decoders/decoder.h"

/* Tells whether the file's last frame is whole and ends at `frames`. */
bool flac_ends_at(const struct input *input, int64_t frames, uint32_t block_size);

/* Returns the offset of the first stream that begins from `from` to a little past `to`, or -1. */
int64_t flac_find_stream(const struct input *input, int64_t from, int64_t to);

/* Returns false, and leaves the probe alone, if anything about the file is unusual. */
bool flac_quick_probe(const struct input *input, struct probe *probe);
