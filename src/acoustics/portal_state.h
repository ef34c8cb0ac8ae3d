/* What portals take from a sound as they now stand, and the ladder that cutoffs snap to. */
#pragma once

#include "model/model.h"

/* There is one for each id of a portal. */
struct portal_state {
    float open;
    float loss;        /* dB */
    float cost_factor; /* the same, as what it multiplies a route's cost by */
    float cutoff;      /* Hz */
};

struct portal_state portal_state_at(const struct portal_def *portal, float open);

/* The cutoff that is heard of a route that has this one: a rung, or LOWPASS_OFF. */
float muffle_snap(const struct acoustics *acoustics, float cutoff);
