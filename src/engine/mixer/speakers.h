/* The output's speakers, and how much of each channel of a clip goes to each. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "model/acoustics.h"

/* The first eight outputs have places. A channel of a clip that has no place goes to the output of
 * its own number if there is one, and the last gain of a lane is for that. */
enum { PLACED_OUTPUTS = 8, LANE_GAINS = PLACED_OUTPUTS + 1 };

/* Those that weather comes from, as offsets from their mean, with their shares of the power. */
struct sides {
    uint32_t count;
    struct side {
        float right, ahead, share;
    } all[MAX_OPENINGS];
};

struct panning {
    bool spatial;
    float right; /* -1...1: the pan */
    float ahead; /* -1...1, if spatial. The shorter the two together, the more it is all round */
    float spread;
    const struct sides *sides; /* NULL unless it is weather; they change in place */
};

struct speakers {
    uint32_t count, placed;
    uint32_t lfe;                              /* its output, or UINT32_MAX */
    uint32_t gain_count;                       /* how many of a lane's gains are in use */
    float side[PLACED_OUTPUTS];                /* -1 left, 1 right, else 0 */
    float fold[SPEAKER_COUNT][PLACED_OUTPUTS]; /* where each channel of a clip goes */
    uint32_t circle_count;                     /* 0 unless they surround the listener */
    struct {
        uint32_t output;
        float degrees;
    } circle[PLACED_OUTPUTS]; /* from left to right, behind to behind */
};

void speakers_init(struct speakers *speakers, uint32_t count);

/* The gains of a sound that comes from one place, at equal power. */
void speakers_point(const struct speakers *speakers, const struct panning *panning,
                    float gains[LANE_GAINS]);

/* The gains of one channel of a clip that has several. `point` is from speakers_point(). */
void speakers_channel(const struct speakers *speakers, const struct panning *panning,
                      const float point[LANE_GAINS], const struct clip *clip, uint32_t channel,
                      float gains[LANE_GAINS]);
