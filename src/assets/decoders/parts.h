/* Divides a file into the parts that play one after another, and finds their lengths. */
#pragma once

#include "assets/decoders/decoder.h"

struct part {
    const struct decoder *decoder;
    struct input input;
    uint32_t first, frames; /* The first frame counts from the start of the file. */
};

struct parts {
    struct part *items;
    uint32_t count;
};

/* Each returns false after a fault. The caller frees the items, even then. */

bool parts_probe(const struct input *file, struct parts *parts, struct audio_info *info,
                 struct audio_problems *problems);

/* Finds the parts of a file that has been probed. A file of one part is not measured again. */
bool parts_find(const struct input *file, struct parts *parts, const struct audio_info *info,
                struct audio_problems *problems);
