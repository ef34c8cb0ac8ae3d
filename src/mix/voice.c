#include "mix/voice.h"

#include <string.h>

#include "base/macros.h"

enum { LANES_PER_VOICE = 8 };

void voices_init(struct voices *voices, struct arena *arena, const struct mix_format *format,
                 uint32_t capacity)
{
    *voices = (struct voices){.format = format};
    pool_init(&voices->pool, arena, capacity, sizeof(struct voice));
    pool_init(&voices->lane_pool, arena, capacity * LANES_PER_VOICE, sizeof(struct lane));
    list_init(&voices->all);
    list_init(&voices->released);
}

static bool make_room(struct voices *voices, uint32_t channels)
{
    while (pool_room(&voices->pool) == 0 || pool_room(&voices->lane_pool) < channels) {
        if (list_is_empty(&voices->released))
            return false;
        voice_free(voices, CONTAINER_OF(voices->released.next, struct voice, among_released));
    }
    return true;
}

struct voice *voice_start(struct voices *voices, const struct track *track,
                          const struct destinations *destinations, struct submix *submix,
                          uint32_t *users)
{
    if (!make_room(voices, track->clip->channels))
        return NULL;
    struct voice *voice = pool_take(&voices->pool);
    struct lane **link = &voice->lanes;
    for (uint32_t i = 0; i < track->clip->channels; i++, link = &(*link)->next)
        *link = pool_take(&voices->lane_pool);
    voice->serial = ++voices->started;
    voice->track = *track;
    voice->users = users;
    ++*users;
    voice->submix = submix;
    if (submix) {
        submix->voice_count++;
        voice->destinations.input = &submix->input;
    } else {
        voice->destinations = *destinations;
    }
    list_init(&voice->among_released);
    list_append(&voices->all, &voice->link);
    voices->owned++;
    return voice;
}

/* Params */

static bool pans_alike(const struct panner *panner, const struct panning *a,
                       const struct panning *b)
{
    return a->is_spatial == b->is_spatial && a->direction.right == b->direction.right &&
           a->direction.ahead == b->direction.ahead && a->spread == b->spread &&
           (!panner->uses_height || a->direction.up == b->direction.up);
}

static void pan_lanes(const struct panner *panner, struct voice *voice,
                      const struct panning *panning)
{
    float *gains[CLIP_MAX_CHANNELS];
    uint32_t channel = 0;
    for (struct lane *lane = voice->lanes; lane; lane = lane->next)
        gains[channel++] = lane->pan_gains;
    panner->pan(panner, panning, voice->track.clip, gains);
}

static void set_target_gains(struct voice *voice, float gain)
{
    for (struct lane *lane = voice->lanes; lane; lane = lane->next) {
        for (uint32_t i = 0; i < PAN_GAINS; i++)
            lane->targets[i] = lane->pan_gains[i] * gain;
        if (!voice->was_heard)
            memcpy(lane->gains, lane->targets, sizeof lane->gains);
    }
}

/* The sends are mono. A point is the mean of its clip's channels, and a wide sound keeps their
 * power if they are alike. */
static void set_room_sends(struct voice *voice, const struct voice_params *params, uint32_t blocks)
{
    const struct room_send_params *rooms = &params->rooms;
    if ((!voice->has_room_sends && rooms->to_listener == 0 && rooms->to_own == 0) || voice->submix)
        return;
    float mean = 1 / (float)voice->track.clip->channels;
    float width = params->panning.is_spatial ? params->panning.spread : 1;
    room_sends_set(&voice->room_sends, rooms, lerpf(mean, sqrtf(mean), width), blocks);
    voice->has_room_sends = !room_sends_are_silent(&voice->room_sends);
    voice->room_sends.has_begun |= voice->was_heard;
}

void voice_set_params(const struct voices *voices, struct voice *voice,
                      const struct voice_params *params, uint32_t blocks)
{
    const struct filter_setup *setup = &voices->format->filters;
    bool at_once = !voice->was_heard;
    bool has_moved = at_once || params->panning.lobes ||
                     !pans_alike(voices->format->panner, &params->panning, &voice->params.panning);
    if (has_moved)
        pan_lanes(voices->format->panner, voice, &params->panning);
    if (has_moved || params->gain != voice->params.gain) {
        set_target_gains(voice, params->gain);
        voice->ramp_blocks = at_once ? 0 : blocks;
    }
    for (struct lane *lane = voice->lanes; lane; lane = lane->next) {
        if (params->lowpass != voice->params.lowpass)
            filter_tune(setup, &lane->lowpass, FILTER_LOWPASS, params->lowpass, at_once);
        if (params->highpass != voice->params.highpass)
            filter_tune(setup, &lane->highpass, FILTER_HIGHPASS, params->highpass, at_once);
    }
    set_room_sends(voice, params, at_once ? 0 : blocks);
    /* On a single speaker, the channels add up alike wherever the sound comes from. */
    voice->needs_correlation = params->panning.lobes && voice->track.clip->channels == 2 &&
                               voices->format->panner->channels > 1;
    voice->params = *params;
    voice->params_blocks = blocks;
}

/* The new lane starts with no history, since the old one rings out by itself. */
static void continue_on_headphones(const struct voices *voices, struct lane *lane,
                                   const struct headphone_lane *old, float ratio)
{
    if (!lane->headphones)
        lane->headphones = pool_take(voices->headphone_lanes);
    struct headphone_pan *pan = &lane->headphones->pan;
    *pan = old->pan;
    for (uint32_t i = 0; i < HEADPHONE_GAINS; i++)
        pan->gains[i] = fminf(pan->gains[i] * ratio, GAIN_MAX);
}

static void continue_room_sends(struct voice *voice, const struct voice *before, float ratio)
{
    struct room_sends *sends = &voice->room_sends;
    *sends = before->room_sends;
    struct ramp *ramps[] = {&sends->to_listener, &sends->to_own};
    for (size_t i = 0; i < COUNT_OF(ramps); i++) {
        ramps[i]->gain = fminf(ramps[i]->gain * ratio, GAIN_MAX);
        ramps[i]->target = fminf(ramps[i]->target * ratio, GAIN_MAX);
    }
    sends->own.row = NULL; /* The new lanes' filters then take their cutoffs at once. */
    voice->has_room_sends = before->has_room_sends;
}

void voice_continue(const struct voices *voices, struct voice *voice, const struct voice *before,
                    const struct voice_params *wanted)
{
    struct voice_params *params = &voice->params;
    if (voice->track.clip->channels != before->track.clip->channels)
        return;
    bool takes_gains = pans_alike(voices->format->panner, &params->panning, &wanted->panning) &&
                       (wanted->gain > 0 || params->gain == 0);
    bool takes_lowpass = params->lowpass == wanted->lowpass;
    bool takes_highpass = params->highpass == wanted->highpass;
    float ratio = wanted->gain > 0 ? params->gain / wanted->gain : 1;
    const struct lane *old = before->lanes;
    for (struct lane *lane = voice->lanes; lane; lane = lane->next, old = old->next) {
        for (uint32_t i = 0; i < PAN_GAINS && takes_gains; i++) {
            lane->gains[i] = fminf(old->gains[i] * ratio, GAIN_MAX);
            lane->targets[i] = fminf(old->targets[i] * ratio, GAIN_MAX);
            lane->pan_gains[i] = old->pan_gains[i];
        }
        if (takes_gains && old->headphones)
            continue_on_headphones(voices, lane, old->headphones, ratio);
        lane->lowpass = takes_lowpass ? filter_cleared(&old->lowpass) : lane->lowpass;
        lane->highpass = takes_highpass ? filter_cleared(&old->highpass) : lane->highpass;
    }
    if (takes_gains) {
        if (voice->has_room_sends && voice->room_sends.room == before->room_sends.room)
            continue_room_sends(voice, before, ratio);
        voice->ramp_blocks = before->ramp_blocks;
        voice->params_blocks = before->params_blocks;
        params->gain = before->params.gain * ratio;
        params->panning = before->params.panning;
    }
    params->lowpass = takes_lowpass ? before->params.lowpass : params->lowpass;
    params->highpass = takes_highpass ? before->params.highpass : params->highpass;
    voice->was_heard = true;
}

void voice_extend_gain_line(struct voice *voice, struct gain_segment segment)
{
    if (voice->segment_count < MAX_GAIN_SEGMENTS)
        voice->segment_count++;
    else
        segment.first = voice->segments[MAX_GAIN_SEGMENTS - 1].first;
    voice->segments[voice->segment_count - 1] = segment;
}

/* Ending */

void voice_release(struct voices *voices, struct voice *voice, int64_t now, float gain,
                   double frames)
{
    voice->release = glide_resting(gain);
    /* Unless another takes over, a voice that fades out must be silent before its track ends. */
    double left = voice->track.is_followed
                      ? INFINITY
                      : playhead_time_of(&voice->playhead, track_end(&voice->track)) - now;
    if (frames < INFINITY && gain > 0)
        glide_to(&voice->release, 0, now, fmin(frames, left));
    voice->is_released = true;
    voices->owned--;
    list_append(&voices->released, &voice->among_released);
}

void voice_leave_headphones(struct voices *voices, struct voice *voice)
{
    for (struct lane *lane = voice->lanes; lane && lane->headphones; lane = lane->next) {
        pool_give(voices->headphone_lanes, lane->headphones);
        lane->headphones = NULL;
    }
}

void voice_free(struct voices *voices, struct voice *voice)
{
    voice_leave_headphones(voices, voice);
    while (voice->lanes) {
        struct lane *lane = voice->lanes;
        voice->lanes = lane->next;
        pool_give(&voices->lane_pool, lane);
    }
    if (voice->submix)
        voice->submix->voice_count--;
    --*voice->users;
    voices->owned -= !voice->is_released;
    voice->serial = 0;
    list_remove(&voice->link);
    list_remove(&voice->among_released);
    pool_give(&voices->pool, voice);
}

static bool has_died_away(const struct voice *voice, const struct resampler *resampler,
                          int64_t frame)
{
    if (voice->segment_count > 0)
        return false;
    bool has_faded = voice->release.to == 0 && !glide_is_moving(&voice->release, frame);
    int64_t position = playhead_position(&voice->playhead, frame).frame;
    int64_t reach = resampler_reach(resampler, voice->playhead.step);
    if (!has_faded && position - reach < track_end(&voice->track))
        return false;
    for (const struct lane *lane = voice->lanes; lane; lane = lane->next) {
        if (filter_rings(&lane->lowpass) || filter_rings(&lane->highpass) ||
            (lane->headphones && lane->headphones->is_ringing))
            return false;
    }
    return true;
}

static void draw_release(struct voice *voice, int64_t frame, uint32_t block)
{
    const struct glide *release = &voice->release;
    for (int64_t at = frame + voice_gain_line_end(voice), end = 0; at < frame + block; at = end) {
        end = (int64_t)fmin(ceil(glide_next_corner(release, at)), frame + block);
        voice_extend_gain_line(voice,
                               (struct gain_segment){(uint32_t)(end - frame), glide_at(release, at),
                                                     glide_at(release, end - 1)});
    }
}

void voices_update_released(struct voices *voices, const struct resampler *resampler, int64_t frame)
{
    LIST_EACH(struct voice, voice, &voices->released, among_released) {
        if (has_died_away(voice, resampler, frame))
            voice_free(voices, voice);
        else if (voice->release.to != 1 || voice->segment_count > 0)
            draw_release(voice, frame, voices->format->block);
    }
}
