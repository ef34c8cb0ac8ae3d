/* The output's loudness by EBU R 128. It is measured here, off the audio thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "link/link.h"

/* In LUFS; silence reads -96. */
struct loudness_reading {
    double momentary, short_term, integrated;
};

/* Borrows the link. NULL if memory runs out. */
struct loudness *loudness_create(struct link *link);
void loudness_free(struct loudness *loudness);

/* Forgets all that it has heard. */
void loudness_restart(struct loudness *loudness);

/* Takes the blocks that the engine has made. Call it at least every half second. */
void loudness_catch_up(struct loudness *loudness);
struct loudness_reading loudness_read(struct loudness *loudness);
/* Since the last sound that it has taken. */
uint64_t loudness_silent_frames(const struct loudness *loudness);
