/* Measures the output's loudness by EBU R 128, off the audio thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "link/link.h"

/* The levels are in LUFS, and silence reads -96. */
struct loudness_levels {
    double momentary, short_term, integrated;
};

/* Borrows the link. Returns NULL if memory runs out. */
struct loudness *loudness_create(struct link *link);
void loudness_free(struct loudness *loudness);

/* Forgets all that has been measured. */
void loudness_restart(struct loudness *loudness);

/* From here on only silent frames are counted, and the levels mean nothing. */
void loudness_forgo(struct loudness *loudness);

/* Takes the blocks that the engine has made. Call it at least every half second. */
void loudness_catch_up(struct loudness *loudness);
struct loudness_levels loudness_read(struct loudness *loudness);

/* Counts the frames that have been measured since the last sound. */
uint64_t loudness_silent_frames(const struct loudness *loudness);
