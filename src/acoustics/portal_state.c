#include "acoustics/portal_state.h"

#include "base/macros.h"
#include "base/units.h"

/* A portal between air and water passes nothing above this many hertz. */
#define SURFACE_CUTOFF 500.0f

struct portal_state portal_state_at(const struct portal_def *portal, float open)
{
    struct portal_state state = {open, portal->closed_loss * (1 - open), 1, LOWPASS_OFF};
    if (open < 1) {
        state.cost_factor = gain_from_db(state.loss);
        state.cutoff *= powf(portal->closed_lowpass / LOWPASS_OFF, 1 - open);
    }
    if (portal->is_surface)
        state.cutoff = MIN(state.cutoff, SURFACE_CUTOFF);
    return state;
}

float muffle_snap(const struct acoustics *acoustics, float cutoff)
{
    if (cutoff > acoustics->unfiltered_above || cutoff >= LOWPASS_OFF)
        return LOWPASS_OFF;
    if (acoustics->rung_count == 0)
        return cutoff;
    /* Halfway between two rungs, in octaves, is the root of their product. */
    const float *rung = acoustics->rungs, *top = rung + acoustics->rung_count - 1;
    while (rung < top && cutoff * cutoff > rung[0] * rung[1])
        rung++;
    return *rung;
}
