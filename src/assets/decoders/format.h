/* Tells a file's format by its content, or else by its name. */
#pragma once

#include "assets/decoders/decoder.h"

struct format {
    const struct decoder *decoder;
    struct input input;      /* The range leaves out any tags or wrapping in front of the sound. */
    struct stated_loop loop; /* The wrapping states this loop. */
    bool is_truncated;       /* The wrapping claims more than there is. */
};

/* Returns false, with a fault that names the format if it can, when no decoder fits. */
bool format_detect(const struct input *input, struct format *format,
                   struct audio_problems *problems);
