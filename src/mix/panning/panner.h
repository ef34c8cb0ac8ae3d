/* A panner turns a direction into a gain for each channel of the buses. It also decides how many
 * channels the buses have, and what they mean. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "base/units.h"

/* A panner spreads a sound over at most PANNED_CHANNELS. Each channel of a clip has one gain more,
 * which leads straight to the bus channel of the same number. */
enum { PANNED_CHANNELS = 8, PAN_GAINS = PANNED_CHANNELS + 1 };
enum { MAX_PAN_LOBES = 16 };

/* A direction in the listener's own axes. The shorter it is, the more the sound is all round. */
struct pan_direction {
    float right, ahead, up;
};

static inline struct pan_direction pan_direction_blend(struct pan_direction from,
                                                       struct pan_direction to, float share)
{
    return (struct pan_direction){lerpf(from.right, to.right, share),
                                  lerpf(from.ahead, to.ahead, share), lerpf(from.up, to.up, share)};
}

/* A sound that arrives from several directions at once, as rain does through windows. */
struct pan_lobes {
    uint32_t count;
    struct pan_lobe {
        struct pan_direction offset; /* It is relative to the panning's own direction. */
        float share;                 /* The shares of the power add up to 1. */
    } lobes[MAX_PAN_LOBES];
};

struct panning {
    bool is_spatial; /* If this is false, only `direction.right` counts, as a plain pan. */
    struct pan_direction direction;
    float spread;                  /* At 1, a clip's channels keep to their own speakers. */
    const struct pan_lobes *lobes; /* This is usually NULL. The lobes may change in place. */

    /* On headphones, a spatial sound that is binaural comes from `head_direction`. The shorter that
     * is than 1, the more the sound is panned as in stereo instead. */
    struct pan_direction head_direction;
    bool is_binaural;
};

static inline bool panning_uses_head(const struct panning *panning)
{
    return panning->is_spatial && panning->is_binaural;
}

struct panner {
    uint32_t channels; /* The buses have this many channels. */
    uint32_t lfe;      /* The LFE's channel is UINT32_MAX if there is none. */
    bool uses_height;  /* If this is false, a change of `up` alone is ignored. */

    /* Writes PAN_GAINS gains for each channel of the clip. It runs on the audio thread. Each voice
     * keeps its own gains, so `gains` holds what the last call for that voice wrote. */
    void (*pan)(const struct panner *panner, const struct panning *panning, const struct clip *clip,
                float *const gains[]);
    /* Writes the gains of a mono sound. */
    void (*pan_point)(const struct panner *panner, const struct panning *panning,
                      float gains[PAN_GAINS]);
};
