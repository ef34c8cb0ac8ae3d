/* What a play's place does to its sound. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/mixer/speakers.h"

struct play;

/* How fast a direction of length 1 may change: from side to side takes a quarter of a second. */
#define SWING_A_SECOND 8.0f

struct placement {
    struct panning panning;
    float gain;
    float cone, weight; /* the parts of that gain which are not for distance */
    uint32_t listener;  /* the loudest */
    uint32_t position;  /* which of the play's */
    float lowpass;
    float doppler;  /* a speed */
    float distance; /* to the nearest listener */
    float margin;   /* by which that is past the attenuation's `max`; negative within it */
    bool unheard;   /* it loses too much on the way, to every listener */
};

/* Of a play that has no place. */
extern const struct placement placement_nowhere;

/* The results are blended, not the positions, or the sound might sweep through the listener. */
struct placement placement_blend(const struct placement *from, struct placement to, float share);

/* The state of a play that is one voice among several positions. */
struct handover {
    bool begun;
    uint32_t position;         /* the one that it has chosen */
    struct placement from, at; /* where it was when it chose, and where it has got to */
    double end;                /* when it will be there, on the play's clock */
};

/* `copy` is the position that a decorrelated play's copy stands at; otherwise 0. */
struct placement placement_of(struct play *play, uint32_t copy);

/* How many copies of its sound the play should have. */
uint32_t placement_copies(const struct play *play);
