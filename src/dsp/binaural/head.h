/* A head says how a sound from any direction reaches two ears. The far ear hears it later, and each
 * ear hears it through a weighted sum of a few filters that all directions share.
 *
 * A head never changes, so any thread may read it. head_design.h makes one. */
#pragma once

#include <stdint.h>

#include "base/vec3.h"
#include "dsp/simd/kernels.h"

/* The left ear comes first. In a direction, x is ahead, y is to the left and z is up. */
enum { LEFT_EAR, RIGHT_EAR, EARS };

enum { HEAD_FILTERS = MATRIX_OUTPUTS };

/* What one direction does to a sound. Responses may be blended member by member. */
struct ear_response {
    float weights[EARS][HEAD_FILTERS];
    float delay; /* The right ear lags by this many frames, or the left if it is negative. */
};

/* The table has rings of equal elevation, from straight down to straight up. Each ring starts ahead
 * and runs to the left. */
enum {
    TABLE_DEGREES = 5,
    TABLE_RINGS = 180 / TABLE_DEGREES + 1,
    TABLE_AZIMUTHS = 360 / TABLE_DEGREES
};

struct head {
    uint32_t taps;          /* Each filter has this many taps, a multiple of FIR_MULTIPLE. */
    uint32_t longest_delay; /* No response has a delay of more frames. */
    /* The filters lie one after another. The first is a unit impulse, so its weight is a gain. */
    const float *filters;
    struct ear_response table[TABLE_RINGS][TABLE_AZIMUTHS];
};

/* The direction may have any finite length but 0. */
struct ear_response head_response(const struct head *head, struct vec3 direction);

/* Adds that share of a response to the sum. */
static inline void ear_response_add(struct ear_response *restrict sum,
                                    const struct ear_response *restrict response, float share)
{
    for (int ear = 0; ear < EARS; ear++) {
        for (int i = 0; i < HEAD_FILTERS; i++)
            sum->weights[ear][i] += share * response->weights[ear][i];
    }
    sum->delay += share * response->delay;
}
