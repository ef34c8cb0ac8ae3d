/* Delays channels by a whole number of frames, so that no interpolation dulls them. A new delay is
 * reached by a crossfade, so that the pitch does not bend. */
#pragma once

#include <stdbool.h>

#include "dsp/effects/delay_lines.h"

struct crossfade_delay {
    struct delay_lines lines;
    uint32_t rate;
    /* The crossfade goes from `current` to `next`, and only then on to `wanted`. */
    uint32_t current, next, wanted;
    uint32_t faded, fade_subblocks;
    uint32_t quiet; /* This many frames have passed since anything audible was written. */
};

size_t crossfade_delay_size(uint32_t channels, float longest_seconds, uint32_t rate);

/* Returns the end of the memory that the delay uses. */
void *crossfade_delay_start(struct crossfade_delay *line, void *memory, uint32_t channels,
                            float longest_seconds, uint32_t rate);

/* The delay is never shorter than a subblock. */
void crossfade_delay_set(struct crossfade_delay *line, float seconds, bool at_once);

/* For each subblock, read first and then write. The other order takes a subblock off the delay. */
void crossfade_delay_read(struct crossfade_delay *line, float subblocks[][SUBBLOCK]);
void crossfade_delay_write(struct crossfade_delay *line, float subblocks[][SUBBLOCK]);

bool crossfade_delay_rings(const struct crossfade_delay *line);
