/* Finds the chunks of a CAF file, for the few kinds that libsndfile refuses. */
#pragma once

#include "assets/framing/input.h"

/* Each offset is 0 if the member that it locates needs no mending, or if the file is no CAF. */
struct caf_layout {
    int64_t data_size_at; /* The size is unknown, as in a stream, or is too large. */
    int64_t data_size;
    bool is_truncated;
    int64_t alac_flags_at; /* The flags should tell the depth, but ffmpeg leaves them at 0. */
    uint32_t alac_flags;
};

void caf_find_layout(const struct input *input, struct caf_layout *caf);
