/* A muffled sound's cutoff snaps to the rungs of `muffle_rungs_hz`, and glides from one to the
 * next. */
#pragma once

#include "engine/rooms/rooms.h"

struct cutoff_glide {
    float from, current, to; /* These are in Hz. */
    int64_t end;
};

/* Heads for the rung of this cutoff, and returns the current value. The source counts as moving
 * until the glide has ended. */
float cutoff_glide_follow(struct cutoff_glide *glide, const struct rooms *rooms,
                          struct source *source, float cutoff, bool at_once);
