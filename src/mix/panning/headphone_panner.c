#include "mix/panning/headphone_panner.h"

#include <string.h>

#include "base/macros.h"

/* A turn of about two degrees is small: a short crossfade hides it, with sidebands near -70 dB. */
#define SMALL_TURN_SECONDS 0.005
#define SMALL_DELAY_SECONDS 20e-6f
#define SMALL_WEIGHT_DISTANCE 0.04f

void headphone_panner_init(struct headphone_panner *panner, const struct head *head, uint32_t rate,
                           uint32_t block)
{
    panner->head = head;
    speaker_panner_init(&panner->stereo, EARS);
    panner->small_delay = SMALL_DELAY_SECONDS * (float)rate;
    panner->small_turn_blocks = (uint32_t)ceil(SMALL_TURN_SECONDS * rate / block);
}

struct stereo_gains {
    float of[CLIP_MAX_CHANNELS][EARS];
};

/* A released voice's `lobes` may dangle. The stereo panner only compares that pointer with NULL. */
static struct stereo_gains pan_in_stereo(const struct headphone_panner *panner,
                                         const struct panning *panning, const struct clip *clip)
{
    uint32_t channels = clip->channels;
    float all[CLIP_MAX_CHANNELS][PAN_GAINS], *rows[CLIP_MAX_CHANNELS] = {0};
    for (uint32_t channel = 0; channel < channels; channel++)
        rows[channel] = all[channel];
    panner->stereo.panner.pan(&panner->stereo.panner, panning, clip, rows);
    struct stereo_gains gains = {0};
    for (uint32_t channel = 0; channel < channels; channel++)
        memcpy(gains.of[channel], all[channel], sizeof gains.of[channel]);
    return gains;
}

static void pan_plainly(const struct headphone_panner *panner, const struct panning *panning,
                        const struct clip *clip, struct headphone_lane *const lanes[])
{
    struct stereo_gains gains = pan_in_stereo(panner, panning, clip);
    for (uint32_t channel = 0; channel < clip->channels; channel++) {
        float *pan_gains = lanes[channel]->pan.pan_gains;
        pan_gains[LEFT_EAR] = gains.of[channel][LEFT_EAR];
        pan_gains[RIGHT_EAR] = gains.of[channel][RIGHT_EAR];
        pan_gains[HEAD_PATH] = 0;
    }
}

/* The left gains of a sound that is panned hard left say how loud each of the clip's channels is
 * when they all come from one point. */
static struct stereo_gains pan_hard_left(const struct headphone_panner *panner,
                                         const struct panning *panning, const struct clip *clip)
{
    if (clip->channels == 1)
        return (struct stereo_gains){{{1, 0}}};
    struct panning left = {.is_spatial = true, .direction.right = -1, .lobes = panning->lobes};
    return pan_in_stereo(panner, &left, clip);
}

/* Returns what is left of the stereo gains once the head has its share. The head takes over only
 * what comes from one point, so a clip's channels keep all that `spread` gives their own sides. */
static struct stereo_gains pan_beside_head(const struct headphone_panner *panner,
                                           const struct panning *panning, const struct clip *clip,
                                           float share)
{
    struct panning narrow = *panning;
    narrow.spread = panning->lobes ? panning->spread : 0;
    struct stereo_gains rest = pan_in_stereo(panner, panning, clip);
    struct stereo_gains taken = pan_in_stereo(panner, &narrow, clip);
    for (uint32_t channel = 0; channel < clip->channels; channel++) {
        for (int ear = 0; ear < EARS; ear++)
            rest.of[channel][ear] -= share * taken.of[channel][ear];
    }
    return rest;
}

/* A lane is rendered twice while it turns, so a turn takes no longer than its size calls for. */
static uint32_t blocks_to_turn(const struct headphone_panner *panner,
                               const struct headphone_pan *pan, uint32_t most)
{
    struct ear_response change = pan->target;
    ear_response_add(&change, &pan->response, -1);
    float squares = 0;
    for (int i = 0; i < HEAD_FILTERS; i++)
        squares += change.weights[LEFT_EAR][i] * change.weights[LEFT_EAR][i] +
                   change.weights[RIGHT_EAR][i] * change.weights[RIGHT_EAR][i];
    float by_weights = sqrtf(squares / EARS) / SMALL_WEIGHT_DISTANCE;
    float by_delay = fabsf(change.delay) / panner->small_delay;
    uint32_t small_turns = (uint32_t)MAX(by_weights, by_delay) + 1;
    return MIN(small_turns * panner->small_turn_blocks, MAX(most, 1));
}

/* The direction's length is the head's share, and stereo has the rest. That rest is a weight of the
 * head's first filter, so it passes the same delays and cannot comb with the head's share. */
static void pan_through_head(const struct headphone_panner *panner, const struct panning *panning,
                             const struct clip *clip, struct headphone_lane *const lanes[],
                             uint32_t blocks)
{
    struct pan_direction from = panning->head_direction;
    struct vec3 direction = {from.ahead, -from.right, from.up};
    float share = vec3_length(direction);
    share = !(share > 1e-4f && share < INFINITY) ? 0 : share > 0.9999f ? 1 : share;

    struct ear_response whole = {0};
    struct stereo_gains stereo = {0}, point = pan_hard_left(panner, panning, clip);
    if (share > 0)
        whole = head_response(panner->head, direction);
    if (share < 1)
        stereo = pan_beside_head(panner, panning, clip, share);

    for (uint32_t channel = 0; channel < clip->channels; channel++) {
        struct headphone_pan *pan = &lanes[channel]->pan;
        pan->target = (struct ear_response){0};
        ear_response_add(&pan->target, &whole, share * point.of[channel][LEFT_EAR]);
        pan->target.delay = share * whole.delay;
        for (int ear = 0; ear < EARS; ear++)
            pan->target.weights[ear][0] += stereo.of[channel][ear];
        pan->pan_gains[LEFT_EAR] = pan->pan_gains[RIGHT_EAR] = 0;
        pan->pan_gains[HEAD_PATH] = 1;
        pan->turn_blocks = blocks_to_turn(panner, pan, blocks);
        if (pan->gains[HEAD_PATH] == 0 && !lanes[channel]->is_ringing) {
            pan->response = pan->target;
            pan->turn_blocks = 0;
        }
    }
}

void headphone_panner_pan(const struct headphone_panner *panner, const struct panning *panning,
                          const struct clip *clip, struct headphone_lane *const lanes[],
                          uint32_t blocks)
{
    if (panning_uses_head(panning))
        pan_through_head(panner, panning, clip, lanes, blocks);
    else
        pan_plainly(panner, panning, clip, lanes);
    for (uint32_t channel = 0; channel < clip->channels; channel++)
        lanes[channel]->pan.panning = *panning;
}

bool headphone_lane_has_panning(const struct headphone_lane *lane, const struct panning *panning)
{
    const struct panning *a = &lane->pan.panning, *b = panning;
    return a->is_spatial == b->is_spatial && a->is_binaural == b->is_binaural &&
           a->direction.right == b->direction.right && a->spread == b->spread &&
           !a->lobes == !b->lobes && a->head_direction.right == b->head_direction.right &&
           a->head_direction.ahead == b->head_direction.ahead &&
           a->head_direction.up == b->head_direction.up;
}

bool headphone_lane_turn(struct headphone_lane *lane)
{
    struct headphone_pan *pan = &lane->pan;
    if (pan->turn_blocks == 0)
        return false;
    float share = 1 / (float)pan->turn_blocks--;
    lane->former = pan->response;
    pan->response = (struct ear_response){0};
    ear_response_add(&pan->response, &lane->former, 1 - share);
    ear_response_add(&pan->response, &pan->target, share);
    return true;
}
