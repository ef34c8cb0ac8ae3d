/* What a portal takes from a sound when it is open by some amount, and the rungs that cutoffs snap
 * to. */
#pragma once

#include "model/model.h"

/* Functions that take `portal_states` want an array with one state for each portal's id. */
struct portal_state {
    float open;
    float loss;        /* The loss is in dB. */
    float cost_factor; /* The loss multiplies a route's cost by this factor. */
    float cutoff;      /* The cutoff is in Hz. */
};

struct portal_state portal_state_at(const struct portal_def *portal, float open);

/* Returns the cutoff that is heard for a route's own cutoff: the nearest rung, or LOWPASS_OFF. */
float muffle_snap(const struct acoustics *acoustics, float cutoff);
