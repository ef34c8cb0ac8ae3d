/* Finds the chunks of a WAV file, for the few kinds that libsndfile misreads. */
#pragma once

#include "assets/decoders/decoder.h"

struct wav_layout {
    struct input data;      /* The range is empty if the file is no WAV or has no sound. */
    bool has_unfilled_size; /* The four bytes before the data say 0, though sound follows. */
    bool is_truncated;
    bool holds_mp3;
    bool has_24_bits_in_4_bytes;
    int64_t bits_at;             /* The format states the bits of a sample at this offset. */
    uint32_t adpcm_block_frames; /* This is 0 for any other coding. */
    uint32_t stated_frames;      /* The `fact` chunk gives this, or else it is 0. */
    struct stated_loop loop;
};

void wav_find_layout(const struct input *input, struct wav_layout *wav);

/* libsndfile reads 24 bits in 4 bytes properly only if they are the high ones, or are floats. The
 * header does not tell which they are, so this reads the samples. */
bool wav_has_samples_in_low_bytes(const struct wav_layout *wav);

/* Tells whether a size is one of the huge ones that a writer leaves if it cannot seek back. */
bool wav_size_is_placeholder(int64_t size);
