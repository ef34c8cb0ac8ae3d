/* A cutoff that glides from rung to rung. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct play;

struct dimming {
    float from, at, to; /* Hz */
    int64_t end;        /* on the engine's clock */
};

/* Heads for the rung of this cutoff, and returns where it has got to. It has the play look again
 * for as long as it is on its way. */
float dimming_follow(struct dimming *dimming, struct play *play, float cutoff, bool at_once);
