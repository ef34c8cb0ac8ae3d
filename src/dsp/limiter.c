/* Each frame allows some gain. The lowest allowance is held, let go slowly, and smoothed by two
 * moving averages that together span the delay. All that they average by the time a frame leaves
 * is at most its allowance, so the ceiling holds without clipping.
 *
 * Gains are integers, so that the running sums never drift and come back to exactly 1. */
#include "dsp/limiter.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/macros.h"

#define UNITY (INT64_C(1) << 44)
/* The hold bridges the crests of 20 Hz, so that the gain does not follow them. */
#define HOLD_SECONDS 0.026
#define RELEASE_SECONDS 0.08
/* The release aims this far beyond its goal, so that it arrives. */
#define RELEASE_OVERSHOOT (UNITY >> 9)

/* A sliding minimum of the gain over `span` frames. The ring holds, in rising order, the gains that
 * may yet become the minimum. */
struct hold {
    struct allowance {
        int64_t gain;
        uint64_t until;
    } * ring;
    uint32_t span, first, count;
    uint64_t now;
};

struct moving_sum {
    int64_t *ring, sum;
    uint32_t length, at;
};

struct limiter {
    float ceiling;
    uint32_t channels, delay;
    float *lines; /* Each channel has a ring of `delay` samples. */
    uint32_t line_at;

    struct hold hold;
    double release;
    int64_t envelope;
    struct moving_sum smooth[2];
    int64_t full; /* The two moving sums give this at a gain of 1. */
};

static int64_t hold_push(struct hold *hold, int64_t gain)
{
    if (hold->count && hold->ring[hold->first].until == hold->now) {
        hold->first = (hold->first + 1) % hold->span;
        hold->count--;
    }
    if (gain < UNITY) {
        while (hold->count && hold->ring[(hold->first + hold->count - 1) % hold->span].gain >= gain)
            hold->count--;
        hold->ring[(hold->first + hold->count++) % hold->span] =
            (struct allowance){gain, hold->now + hold->span};
    }
    hold->now++;
    return hold->count ? hold->ring[hold->first].gain : UNITY;
}

static bool moving_sum_init(struct moving_sum *moving, uint32_t length, int64_t value)
{
    *moving = (struct moving_sum){calloc(length, sizeof(int64_t)), length * value, length, 0};
    for (uint32_t i = 0; moving->ring && i < length; i++)
        moving->ring[i] = value;
    return moving->ring != NULL;
}

static int64_t moving_sum_push(struct moving_sum *moving, int64_t value)
{
    moving->sum += value - moving->ring[moving->at];
    moving->ring[moving->at] = value;
    moving->at = moving->at + 1 < moving->length ? moving->at + 1 : 0;
    return moving->sum;
}

uint32_t limiter_delay(uint32_t rate)
{
    return (rate + 250) / 500;
}

static float ceiling_from_db(float db)
{
    double exact = pow(10, db / 20.0);
    float rounded = (float)exact;
    return rounded > exact ? nextafterf(rounded, 0) : rounded;
}

struct limiter *limiter_create(uint32_t rate, uint32_t channels, float ceiling_db)
{
    struct limiter *limiter = malloc(sizeof *limiter);
    if (!limiter)
        return NULL;
    uint32_t delay = limiter_delay(rate), span = delay + (uint32_t)(HOLD_SECONDS * rate);
    uint32_t first = delay / 2 + 1, second = delay + 2 - first;
    *limiter = (struct limiter){
        .ceiling = ceiling_from_db(ceiling_db),
        .channels = channels,
        .delay = delay,
        .lines = calloc((size_t)channels * delay, sizeof(float)),
        .hold = {.ring = calloc(span, sizeof(struct allowance)), .span = span},
        .release = 1 / (RELEASE_SECONDS * rate),
        .envelope = UNITY,
        .full = UNITY * first * second,
    };
    if (limiter->lines && limiter->hold.ring &&
        moving_sum_init(&limiter->smooth[0], first, UNITY) &&
        moving_sum_init(&limiter->smooth[1], second, UNITY * first))
        return limiter;
    limiter_free(limiter);
    return NULL;
}

void limiter_free(struct limiter *limiter)
{
    if (!limiter)
        return;
    free(limiter->lines);
    free(limiter->hold.ring);
    free(limiter->smooth[0].ring);
    free(limiter->smooth[1].ring);
    free(limiter);
}

void limiter_set_ceiling(struct limiter *limiter, float ceiling_db)
{
    limiter->ceiling = ceiling_from_db(ceiling_db);
}

/* Returns whether any sample that came in is over the ceiling. */
static bool delay_block(struct limiter *limiter, const float *planar, float *interleaved,
                        uint32_t frames)
{
    size_t channels = limiter->channels;
    float ceiling = limiter->ceiling;
    bool over = false;
    for (uint32_t done = 0, run; done < frames; done += run) {
        run = MIN(frames - done, limiter->delay - limiter->line_at);
        for (size_t channel = 0; channel < channels; channel++) {
            const float *in = planar + channel * frames + done;
            float *line = limiter->lines + channel * limiter->delay + limiter->line_at;
            float *out = interleaved + done * channels + channel;
            for (size_t i = 0; i < run; i++) {
                over |= fabsf(in[i]) > ceiling;
                out[i * channels] = line[i];
                line[i] = in[i];
            }
        }
        limiter->line_at = (limiter->line_at + run) % limiter->delay;
    }
    return over;
}

/* Takes the peak of the frame that comes in, and returns the gain of the one that leaves. */
static double next_gain(struct limiter *limiter, float peak)
{
    int64_t allowed =
        peak > limiter->ceiling ? (int64_t)((double)UNITY * limiter->ceiling / peak) : UNITY;
    int64_t held = hold_push(&limiter->hold, allowed);
    int64_t rise =
        (int64_t)((double)(held + RELEASE_OVERSHOOT - limiter->envelope) * limiter->release);
    limiter->envelope = MIN(held, limiter->envelope + MAX(rise, 0));
    int64_t sum = moving_sum_push(&limiter->smooth[0], limiter->envelope);
    return (double)moving_sum_push(&limiter->smooth[1], sum) / (double)limiter->full;
}

void limiter_run(struct limiter *limiter, const float *planar, float *interleaved, uint32_t frames)
{
    bool idle = limiter->smooth[1].sum == limiter->full;
    if (!delay_block(limiter, planar, interleaved, frames) && idle)
        return;

    size_t channels = limiter->channels;
    for (size_t i = 0; i < frames; i++) {
        float peak = 0;
        for (size_t channel = 0; channel < channels; channel++)
            peak = MAX(peak, fabsf(planar[channel * frames + i]));
        double gain = next_gain(limiter, peak);
        for (size_t channel = 0; channel < channels; channel++)
            interleaved[i * channels + channel] =
                (float)(interleaved[i * channels + channel] * gain);
    }
}
