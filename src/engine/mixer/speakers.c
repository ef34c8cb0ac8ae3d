#include "engine/mixer/speakers.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"

#define HALF_POWER 0.70710678f
#define ROUNDING 1e-6f

/* In WAV order, for each number of outputs. An LFE has no angle. */
static const struct place {
    enum speaker speaker;
    float degrees;
} layouts[PLACED_OUTPUTS + 1][PLACED_OUTPUTS] = {
    // clang-format off
    [1] = {{SPEAKER_CENTRE, 0}},
    [2] = {{SPEAKER_LEFT, -30}, {SPEAKER_RIGHT, 30}},
    [3] = {{SPEAKER_LEFT, -30}, {SPEAKER_RIGHT, 30}, {SPEAKER_CENTRE, 0}},
    [4] = {{SPEAKER_LEFT, -45}, {SPEAKER_RIGHT, 45},
           {SPEAKER_BACK_LEFT, -135}, {SPEAKER_BACK_RIGHT, 135}},
    [5] = {{SPEAKER_LEFT, -30}, {SPEAKER_RIGHT, 30}, {SPEAKER_CENTRE, 0},
           {SPEAKER_BACK_LEFT, -110}, {SPEAKER_BACK_RIGHT, 110}},
    [6] = {{SPEAKER_LEFT, -30}, {SPEAKER_RIGHT, 30}, {SPEAKER_CENTRE, 0}, {SPEAKER_LFE, 0},
           {SPEAKER_BACK_LEFT, -110}, {SPEAKER_BACK_RIGHT, 110}},
    [7] = {{SPEAKER_LEFT, -30}, {SPEAKER_RIGHT, 30}, {SPEAKER_CENTRE, 0}, {SPEAKER_LFE, 0},
           {SPEAKER_BACK_CENTRE, 180}, {SPEAKER_SIDE_LEFT, -90}, {SPEAKER_SIDE_RIGHT, 90}},
    [8] = {{SPEAKER_LEFT, -30}, {SPEAKER_RIGHT, 30}, {SPEAKER_CENTRE, 0}, {SPEAKER_LFE, 0},
           {SPEAKER_BACK_LEFT, -150}, {SPEAKER_BACK_RIGHT, 150},
           {SPEAKER_SIDE_LEFT, -90}, {SPEAKER_SIDE_RIGHT, 90}},
    // clang-format on
};

static int output_of(const struct speakers *speakers, enum speaker speaker)
{
    for (uint32_t output = 0; output < speakers->placed; output++) {
        if (layouts[speakers->placed][output].speaker == speaker)
            return (int)output;
    }
    return -1;
}

static void fold(const struct speakers *speakers, enum speaker speaker, float gain, float *gains);

/* A surround goes to the other on its side, or else to the front. */
static void fold_surround(const struct speakers *speakers, enum speaker other, enum speaker front,
                          float gain, float *gains)
{
    if (output_of(speakers, other) >= 0)
        fold(speakers, other, gain, gains);
    else
        fold(speakers, front, gain * HALF_POWER, gains);
}

/* Adds a channel to its own speaker, or to those that stand in for it. */
static void fold(const struct speakers *speakers, enum speaker speaker, float gain, float *gains)
{
    int output = output_of(speakers, speaker);
    if (output >= 0) {
        gains[output] += gain;
    } else if (speaker == SPEAKER_LEFT || speaker == SPEAKER_RIGHT) {
        fold(speakers, SPEAKER_CENTRE, gain * HALF_POWER, gains);
    } else if (speaker == SPEAKER_CENTRE) {
        fold(speakers, SPEAKER_LEFT, gain * HALF_POWER, gains);
        fold(speakers, SPEAKER_RIGHT, gain * HALF_POWER, gains);
    } else if (speaker == SPEAKER_BACK_CENTRE) {
        fold(speakers, SPEAKER_BACK_LEFT, gain * HALF_POWER, gains);
        fold(speakers, SPEAKER_BACK_RIGHT, gain * HALF_POWER, gains);
    } else if (speaker == SPEAKER_BACK_LEFT) {
        fold_surround(speakers, SPEAKER_SIDE_LEFT, SPEAKER_LEFT, gain, gains);
    } else if (speaker == SPEAKER_BACK_RIGHT) {
        fold_surround(speakers, SPEAKER_SIDE_RIGHT, SPEAKER_RIGHT, gain, gains);
    } else if (speaker == SPEAKER_SIDE_LEFT) {
        fold_surround(speakers, SPEAKER_BACK_LEFT, SPEAKER_LEFT, gain, gains);
    } else if (speaker == SPEAKER_SIDE_RIGHT) {
        fold_surround(speakers, SPEAKER_BACK_RIGHT, SPEAKER_RIGHT, gain, gains);
    }
}

static void add_to_circle(struct speakers *speakers, uint32_t output, float degrees)
{
    uint32_t at = speakers->circle_count++;
    for (; at > 0 && speakers->circle[at - 1].degrees > degrees; at--)
        speakers->circle[at] = speakers->circle[at - 1];
    speakers->circle[at].output = output;
    speakers->circle[at].degrees = degrees;
}

void speakers_init(struct speakers *speakers, uint32_t count)
{
    *speakers = (struct speakers){.count = count, .placed = MIN(count, PLACED_OUTPUTS)};
    speakers->lfe = (uint32_t)output_of(speakers, SPEAKER_LFE);
    speakers->gain_count = MIN(count, LANE_GAINS);
    for (uint32_t output = 0; output < speakers->placed; output++) {
        struct place place = layouts[speakers->placed][output];
        if (place.degrees != 0 && place.degrees != 180)
            speakers->side[output] = copysignf(1, place.degrees);
        if (count >= 4 && place.speaker != SPEAKER_LFE)
            add_to_circle(speakers, output, place.degrees);
    }
    for (int speaker = 0; speaker < SPEAKER_COUNT; speaker++)
        fold(speakers, (enum speaker)speaker, 1, speakers->fold[speaker]);
}

/* The shares of two speakers, exact at both ends. */
static void share_power(float fraction, float *first, float *second)
{
    *first = sinf((1 - fraction) * (float)(PI / 2));
    *second = sinf(fraction * (float)(PI / 2));
}

static void point_on_circle(const struct speakers *speakers, const struct panning *panning,
                            float *gains)
{
    uint32_t count = speakers->circle_count, next = 0;
    float degrees = atan2f(panning->right, panning->ahead) * DEGREES_PER_RADIAN;
    while (next < count && speakers->circle[next].degrees <= degrees)
        next++;
    uint32_t before = (next + count - 1) % count, after = next % count;
    float from = speakers->circle[before].degrees - (next == 0 ? 360 : 0);
    float to = speakers->circle[after].degrees + (next == count ? 360 : 0);
    share_power((degrees - from) / (to - from), &gains[speakers->circle[before].output],
                &gains[speakers->circle[after].output]);

    /* Overhead, very near or spread wide, a sound gives its power to all the speakers. */
    float focus = hypotf(panning->right, panning->ahead);
    for (uint32_t i = 0; i < count && focus < 0.9999f; i++) {
        float *gain = &gains[speakers->circle[i].output];
        *gain = sqrtf(lerpf(1.0f / count, *gain * *gain, focus));
    }
}

static void sides_on_circle(const struct speakers *speakers, const struct panning *panning,
                            float *gains)
{
    const struct sides *sides = panning->sides;
    for (const struct side *side = sides->all; side < sides->all + sides->count; side++) {
        float alone[LANE_GAINS] = {0};
        struct panning from = {.right = panning->right + side->right,
                               .ahead = panning->ahead + side->ahead};
        point_on_circle(speakers, &from, alone);
        for (uint32_t i = 0; i < speakers->placed; i++)
            gains[i] = sqrtf(gains[i] * gains[i] + side->share * alone[i] * alone[i]);
    }
}

void speakers_point(const struct speakers *speakers, const struct panning *panning,
                    float gains[LANE_GAINS])
{
    memset(gains, 0, LANE_GAINS * sizeof *gains);
    if (speakers->count == 1)
        gains[0] = 1;
    else if (panning->sides && speakers->circle_count)
        sides_on_circle(speakers, panning, gains);
    else if (panning->spatial && speakers->circle_count)
        point_on_circle(speakers, panning, gains);
    else
        share_power((clampf(panning->right, -1, 1) + 1) / 2, &gains[0], &gains[1]);
}

static void own_place(const struct speakers *speakers, const struct clip *clip, uint32_t channel,
                      float *gains)
{
    enum speaker speaker = clip->speakers[channel];
    memset(gains, 0, LANE_GAINS * sizeof *gains);
    if (speaker != SPEAKER_OTHER)
        memcpy(gains, speakers->fold[speaker], sizeof speakers->fold[speaker]);
    else if (clip->channels <= speakers->count)
        gains[MIN(channel, PLACED_OUTPUTS)] = 1;
    else
        fold(speakers, channel % 2 ? SPEAKER_RIGHT : SPEAKER_LEFT, HALF_POWER, gains);
}

/* Weather's channels are unlike, so their mean would lose power. Instead each gives the speakers
 * what a mono clip would, but keeps to its own place for as much of that as is all round. */
static void narrow_channel(const struct speakers *speakers, float spread, const float *point,
                           float *gains)
{
    float all_round[LANE_GAINS], power = 0;
    speakers_point(speakers, &(struct panning){.spatial = true}, all_round);
    for (uint32_t i = 0; i < speakers->gain_count; i++)
        power += gains[i] * gains[i];
    for (uint32_t i = 0; i < speakers->gain_count; i++) {
        float aside = point[i] * point[i] - spread * all_round[i] * all_round[i];
        aside = fabsf(aside) > ROUNDING ? aside : 0;
        gains[i] = sqrtf(fmaxf(spread * gains[i] * gains[i] + power * aside, 0));
    }
}

void speakers_channel(const struct speakers *speakers, const struct panning *panning,
                      const float point[LANE_GAINS], const struct clip *clip, uint32_t channel,
                      float gains[LANE_GAINS])
{
    own_place(speakers, clip, channel, gains);
    if (panning->sides) {
        narrow_channel(speakers, panning->spread, point, gains);
        return;
    }
    if (panning->spatial) {
        for (uint32_t i = 0; i < speakers->gain_count; i++)
            gains[i] = lerpf(point[i] / clip->channels, gains[i], panning->spread);
        return;
    }
    for (uint32_t i = 0; i < speakers->placed; i++) {
        if (speakers->side[i] * panning->right < 0)
            gains[i] *= 1 - fabsf(panning->right);
    }
}
