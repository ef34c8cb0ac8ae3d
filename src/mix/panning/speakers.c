#include "mix/panning/speakers.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "base/units.h"

#define HALF_POWER 0.70710678f
#define NEGLIGIBLE_POWER 1e-6f

/* There is a layout for each number of outputs, in WAV order. An LFE has no angle. */
static const struct speaker_position {
    enum speaker speaker;
    float degrees;
} layouts[PANNED_CHANNELS + 1][PANNED_CHANNELS] = {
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

static int output_of(const struct speaker_panner *speakers, enum speaker speaker)
{
    for (uint32_t output = 0; output < speakers->panned_count; output++) {
        if (layouts[speakers->panned_count][output].speaker == speaker)
            return (int)output;
    }
    return -1;
}

static void downmix(const struct speaker_panner *speakers, enum speaker speaker, float gain,
                    float *gains);

/* A missing surround speaker's channel goes to the other on its side, or else to the front. */
static void downmix_surround(const struct speaker_panner *speakers, enum speaker other,
                             enum speaker front, float gain, float *gains)
{
    if (output_of(speakers, other) >= 0)
        downmix(speakers, other, gain, gains);
    else
        downmix(speakers, front, gain * HALF_POWER, gains);
}

/* Adds a channel to its own speaker, or to those that stand in for it. */
static void downmix(const struct speaker_panner *speakers, enum speaker speaker, float gain,
                    float *gains)
{
    int output = output_of(speakers, speaker);
    if (output >= 0) {
        gains[output] += gain;
    } else if (speaker == SPEAKER_LEFT || speaker == SPEAKER_RIGHT) {
        downmix(speakers, SPEAKER_CENTRE, gain * HALF_POWER, gains);
    } else if (speaker == SPEAKER_CENTRE) {
        downmix(speakers, SPEAKER_LEFT, gain * HALF_POWER, gains);
        downmix(speakers, SPEAKER_RIGHT, gain * HALF_POWER, gains);
    } else if (speaker == SPEAKER_BACK_CENTRE) {
        downmix(speakers, SPEAKER_BACK_LEFT, gain * HALF_POWER, gains);
        downmix(speakers, SPEAKER_BACK_RIGHT, gain * HALF_POWER, gains);
    } else if (speaker == SPEAKER_BACK_LEFT) {
        downmix_surround(speakers, SPEAKER_SIDE_LEFT, SPEAKER_LEFT, gain, gains);
    } else if (speaker == SPEAKER_BACK_RIGHT) {
        downmix_surround(speakers, SPEAKER_SIDE_RIGHT, SPEAKER_RIGHT, gain, gains);
    } else if (speaker == SPEAKER_SIDE_LEFT) {
        downmix_surround(speakers, SPEAKER_BACK_LEFT, SPEAKER_LEFT, gain, gains);
    } else if (speaker == SPEAKER_SIDE_RIGHT) {
        downmix_surround(speakers, SPEAKER_BACK_RIGHT, SPEAKER_RIGHT, gain, gains);
    }
}

static void add_to_ring(struct speaker_panner *speakers, uint32_t output, float degrees)
{
    uint32_t at = speakers->ring_count++;
    for (; at > 0 && speakers->ring[at - 1].degrees > degrees; at--)
        speakers->ring[at] = speakers->ring[at - 1];
    speakers->ring[at].output = output;
    speakers->ring[at].degrees = degrees;
}

/* Pans between two speakers at equal power. The gains are exact at both ends. */
static void share_power(float fraction, float *first, float *second)
{
    *first = sinf((1 - fraction) * (float)(PI / 2));
    *second = sinf(fraction * (float)(PI / 2));
}

static void pan_on_ring(const struct speaker_panner *speakers, const struct panning *panning,
                        float *gains)
{
    uint32_t count = speakers->ring_count, next = 0;
    float degrees = atan2f(panning->direction.right, panning->direction.ahead) * DEGREES_PER_RADIAN;
    while (next < count && speakers->ring[next].degrees <= degrees)
        next++;
    uint32_t before = (next + count - 1) % count, after = next % count;
    float from = speakers->ring[before].degrees - (next == 0 ? 360 : 0);
    float to = speakers->ring[after].degrees + (next == count ? 360 : 0);
    share_power((degrees - from) / (to - from), &gains[speakers->ring[before].output],
                &gains[speakers->ring[after].output]);

    /* Overhead, very near or spread wide, a sound gives its power to all the speakers. */
    float focus = hypotf(panning->direction.right, panning->direction.ahead);
    for (uint32_t i = 0; i < count && focus < 0.9999f; i++) {
        float *gain = &gains[speakers->ring[i].output];
        *gain = sqrtf(lerpf(1.0f / count, *gain * *gain, focus));
    }
}

static void pan_lobes_on_ring(const struct speaker_panner *speakers, const struct panning *panning,
                              float *gains)
{
    for (uint32_t n = 0; n < panning->lobes->count; n++) {
        const struct pan_lobe *lobe = &panning->lobes->lobes[n];
        float alone[PAN_GAINS] = {0};
        struct panning from = {.direction.right = panning->direction.right + lobe->offset.right,
                               .direction.ahead = panning->direction.ahead + lobe->offset.ahead};
        pan_on_ring(speakers, &from, alone);
        for (uint32_t i = 0; i < speakers->panned_count; i++)
            gains[i] = sqrtf(gains[i] * gains[i] + lobe->share * alone[i] * alone[i]);
    }
}

/* Writes the gains of a mono sound, at equal power. */
static void pan_point(const struct speaker_panner *speakers, const struct panning *panning,
                      float gains[PAN_GAINS])
{
    memset(gains, 0, PAN_GAINS * sizeof *gains);
    if (speakers->panner.channels == 1)
        gains[0] = 1;
    else if (panning->lobes && speakers->ring_count)
        pan_lobes_on_ring(speakers, panning, gains);
    else if (panning->is_spatial && speakers->ring_count)
        pan_on_ring(speakers, panning, gains);
    else
        share_power((clampf(panning->direction.right, -1, 1) + 1) / 2, &gains[0], &gains[1]);
}

static void own_speaker(const struct speaker_panner *speakers, const struct clip *clip,
                        uint32_t channel, float *gains)
{
    enum speaker speaker = clip->speakers[channel];
    memset(gains, 0, PAN_GAINS * sizeof *gains);
    if (speaker != SPEAKER_OTHER)
        memcpy(gains, speakers->downmix[speaker], sizeof speakers->downmix[speaker]);
    else if (clip->channels <= speakers->panner.channels)
        gains[MIN(channel, PANNED_CHANNELS)] = 1;
    else
        downmix(speakers, channel % 2 ? SPEAKER_RIGHT : SPEAKER_LEFT, HALF_POWER, gains);
}

/* The channels of a sound with lobes are usually uncorrelated, so their mean would lose power. Each
 * is panned as a mono clip would be, but the part that is all round keeps to its own speaker.
 * correlation.h makes up for channels that are alike. */
static void narrow_channel(const struct speaker_panner *speakers, float spread, const float *point,
                           float *gains)
{
    float all_round[PAN_GAINS], power = 0;
    pan_point(speakers, &(struct panning){.is_spatial = true}, all_round);
    for (uint32_t i = 0; i < speakers->gain_count; i++)
        power += gains[i] * gains[i];
    for (uint32_t i = 0; i < speakers->gain_count; i++) {
        float directed = point[i] * point[i] - spread * all_round[i] * all_round[i];
        directed = fabsf(directed) > NEGLIGIBLE_POWER ? directed : 0;
        gains[i] = sqrtf(fmaxf(spread * gains[i] * gains[i] + power * directed, 0));
    }
}

/* Writes the gains of one channel of a clip that has several. `point` is from pan_point(). */
static void pan_channel(const struct speaker_panner *speakers, const struct panning *panning,
                        const float point[PAN_GAINS], const struct clip *clip, uint32_t channel,
                        float gains[PAN_GAINS])
{
    own_speaker(speakers, clip, channel, gains);
    if (panning->lobes) {
        narrow_channel(speakers, panning->spread, point, gains);
        return;
    }
    if (panning->is_spatial) {
        for (uint32_t i = 0; i < speakers->gain_count; i++)
            gains[i] = lerpf(point[i] / clip->channels, gains[i], panning->spread);
        return;
    }
    for (uint32_t i = 0; i < speakers->panned_count; i++) {
        if (speakers->side[i] * panning->direction.right < 0)
            gains[i] *= 1 - fabsf(panning->direction.right);
    }
}

static void pan(const struct panner *panner, const struct panning *panning, const struct clip *clip,
                float *const gains[])
{
    const struct speaker_panner *speakers = CONTAINER_OF(panner, struct speaker_panner, panner);
    if (clip->channels == 1) {
        pan_point(speakers, panning, gains[0]);
        return;
    }
    float point[PAN_GAINS];
    pan_point(speakers, panning, point);
    for (uint32_t channel = 0; channel < clip->channels; channel++)
        pan_channel(speakers, panning, point, clip, channel, gains[channel]);
}

static void pan_mono(const struct panner *panner, const struct panning *panning,
                     float gains[PAN_GAINS])
{
    pan_point(CONTAINER_OF(panner, struct speaker_panner, panner), panning, gains);
}

void speaker_panner_init(struct speaker_panner *speakers, uint32_t channels)
{
    *speakers =
        (struct speaker_panner){.panner = {.channels = channels, .pan = pan, .pan_point = pan_mono},
                                .panned_count = MIN(channels, PANNED_CHANNELS),
                                .gain_count = MIN(channels, PAN_GAINS)};
    speakers->panner.lfe = (uint32_t)output_of(speakers, SPEAKER_LFE);
    for (uint32_t output = 0; output < speakers->panned_count; output++) {
        struct speaker_position position = layouts[speakers->panned_count][output];
        if (position.degrees != 0 && position.degrees != 180)
            speakers->side[output] = copysignf(1, position.degrees);
        if (channels >= 4 && position.speaker != SPEAKER_LFE)
            add_to_ring(speakers, output, position.degrees);
    }
    for (int speaker = 0; speaker < SPEAKER_COUNT; speaker++)
        downmix(speakers, (enum speaker)speaker, 1, speakers->downmix[speaker]);
}
