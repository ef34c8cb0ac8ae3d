#include "engine/mixer/voice.h"

#include <string.h>

#include "engine/fade.h"
#include "engine/state.h"

/* Ends dying voices early, oldest first, if that is the only way. */
static bool make_room(struct engine *engine, uint32_t channels)
{
    struct mixer *mixer = &engine->mixer;
    while (pool_room(&mixer->voice_pool) == 0 || pool_room(&mixer->lane_pool) < channels) {
        if (list_is_empty(&mixer->dying))
            return false;
        voice_free(engine, CONTAINER_OF(mixer->dying.next, struct voice, dying));
    }
    return true;
}

struct voice *voice_start(struct engine *engine, struct node *owner, const struct track *track,
                          int64_t at, double fade)
{
    struct mixer *mixer = &engine->mixer;
    bool has_effects = owner->play->event->strip.effect_count > 0;
    struct submix *submix = has_effects ? submix_of(owner->play) : NULL;
    if ((has_effects && !submix) || !make_room(engine, track->clip->channels))
        return NULL;
    struct voice *voice = pool_take(&mixer->voice_pool);
    struct lane **link = &voice->lanes;
    for (uint32_t i = 0; i < track->clip->channels; i++, link = &(*link)->next)
        *link = pool_take(&mixer->lane_pool);
    voice->owner = owner;
    voice->version = owner->play->version;
    voice->version->users++;
    voice->outlet = submix ? (struct outlet){.input = &submix->input} : outlet_of(owner->play);
    voice->submix = submix;
    if (submix)
        submix->voices++;
    voice->track = *track;
    voice->fade = (struct glide){0, 1, at, at + fade};
    voice->fades = true;
    list_init(&voice->dying);
    list_append(&mixer->voices, &voice->link);
    mixer->real++;
    return voice;
}

static bool same_panning(const struct panning *a, const struct panning *b)
{
    return a->spatial == b->spatial && a->right == b->right && a->ahead == b->ahead &&
           a->spread == b->spread;
}

static void pan_lanes(const struct speakers *speakers, struct voice *voice,
                      const struct panning *panning)
{
    const struct clip *clip = voice->track.clip;
    float point[LANE_GAINS];
    speakers_point(speakers, panning, point);
    uint32_t channel = 0;
    for (struct lane *lane = voice->lanes; lane; lane = lane->next, channel++) {
        if (clip->channels == 1)
            memcpy(lane->shares, point, sizeof point);
        else
            speakers_channel(speakers, panning, point, clip, channel, lane->shares);
    }
}

static void aim_gains(struct voice *voice, float gain)
{
    for (struct lane *lane = voice->lanes; lane; lane = lane->next) {
        for (uint32_t i = 0; i < LANE_GAINS; i++)
            lane->targets[i] = lane->shares[i] * gain;
        if (!voice->heard)
            memcpy(lane->gains, lane->targets, sizeof lane->gains);
    }
}

void voice_tune(struct engine *engine, struct voice *voice, const struct tone *tone,
                uint32_t blocks)
{
    const struct filter_setup *setup = &engine->mixer.filters;
    bool pans =
        !voice->heard || tone->panning.sides || !same_panning(&tone->panning, &voice->tone.panning);
    if (pans)
        pan_lanes(&engine->mixer.speakers, voice, &tone->panning);
    if (pans || tone->gain != voice->tone.gain) {
        aim_gains(voice, tone->gain);
        voice->ramp_blocks = voice->heard ? blocks : 0;
    }
    for (struct lane *lane = voice->lanes; lane; lane = lane->next) {
        if (tone->lowpass != voice->tone.lowpass)
            filter_tune(setup, &lane->lowpass, FILTER_LOWPASS, tone->lowpass, !voice->heard);
        if (tone->highpass != voice->tone.highpass)
            filter_tune(setup, &lane->highpass, FILTER_HIGHPASS, tone->highpass, !voice->heard);
    }
    (voice->submix ? &voice->submix->outlet : &voice->outlet)->reverberates = tone->reverberates;
    voice->tone = *tone;
}

void voice_follow_on(struct voice *voice, const struct voice *before, const struct tone *aim)
{
    struct tone *tone = &voice->tone;
    if (voice->track.clip->channels != before->track.clip->channels)
        return;
    bool gains = same_panning(&tone->panning, &aim->panning) && (aim->gain > 0 || tone->gain == 0);
    bool lowpass = tone->lowpass == aim->lowpass, highpass = tone->highpass == aim->highpass;
    float ratio = aim->gain > 0 ? tone->gain / aim->gain : 1;

    const struct lane *old = before->lanes;
    for (struct lane *lane = voice->lanes; lane; lane = lane->next, old = old->next) {
        for (uint32_t i = 0; i < LANE_GAINS && gains; i++) {
            lane->gains[i] = fminf(old->gains[i] * ratio, GAIN_MAX);
            lane->targets[i] = fminf(old->targets[i] * ratio, GAIN_MAX);
            lane->shares[i] = old->shares[i];
        }
        lane->lowpass = lowpass ? filter_cleared(&old->lowpass) : lane->lowpass;
        lane->highpass = highpass ? filter_cleared(&old->highpass) : lane->highpass;
    }
    if (gains) {
        voice->ramp_blocks = before->ramp_blocks;
        tone->gain = before->tone.gain * ratio;
        tone->panning = before->tone.panning;
    }
    tone->lowpass = lowpass ? before->tone.lowpass : tone->lowpass;
    tone->highpass = highpass ? before->tone.highpass : tone->highpass;
    voice->heard = true;
}

static float level_at(const struct voice *voice, int64_t frame)
{
    const struct node *owner = voice->owner;
    return glide_at(&voice->fade, frame) *
           (owner ? fade_level(owner, frame - owner->play->lag) : 1);
}

static double next_corner(const struct voice *voice, int64_t frame)
{
    const struct node *owner = voice->owner;
    double own = glide_next_corner(&voice->fade, frame);
    if (!owner)
        return own;
    return fmin(own, fade_next_corner(owner, frame - owner->play->lag) + owner->play->lag);
}

void voice_trace(const struct engine *engine, struct voice *voice, int64_t until)
{
    int64_t at = engine->block_start;
    if (voice->stretch_count)
        at += voice->stretches[voice->stretch_count - 1].end;
    while (at < until) {
        double corner = ceil(next_corner(voice, at));
        int64_t end = corner < until ? (int64_t)corner : until;
        if (voice->stretch_count < MAX_STRETCHES)
            voice->stretches[voice->stretch_count++].first = level_at(voice, at);
        struct stretch *stretch = &voice->stretches[voice->stretch_count - 1];
        stretch->last = level_at(voice, end - 1);
        stretch->end = (uint32_t)(end - engine->block_start);
        at = end;
    }
    bool block_is_done = until == engine->block_start + engine->block;
    voice->fades =
        !block_is_done || level_at(voice, until) != 1 || next_corner(voice, until) < INFINITY;
}

void voice_let_go(struct engine *engine, struct voice *voice, double fade)
{
    bool unheard = !voice->heard && voice->fade.start >= engine->now && fade < INFINITY;
    voice_trace(engine, voice, engine->now);
    voice->fade = glide_resting(level_at(voice, engine->now));
    /* Nothing will follow it, so it must be down before its clip ends, however that does. */
    double left = playhead_time_of(&voice->playhead, track_end(&voice->track)) - engine->now;
    if (fade < INFINITY && voice->fade.to > 0)
        glide_to(&voice->fade, 0, engine->now, fmin(fade, left));
    voice->owner = NULL;
    engine->mixer.real--;
    list_append(&engine->mixer.dying, &voice->dying);
    if (unheard)
        voice_free(engine, voice);
}

bool voice_is_spent(const struct engine *engine, const struct voice *voice)
{
    if (voice->owner || voice->stretch_count > 0)
        return false;
    bool faded = voice->fade.to == 0 && !glide_is_moving(&voice->fade, engine->block_start);
    int64_t frame = playhead_position(&voice->playhead, engine->block_start).frame;
    int64_t reach = resampler_reach(engine->mixer.resampler, voice->playhead.step);
    if (!faded && frame - reach < track_end(&voice->track))
        return false;
    for (const struct lane *lane = voice->lanes; lane; lane = lane->next) {
        if (filter_rings(&lane->lowpass) || filter_rings(&lane->highpass))
            return false;
    }
    return true;
}

void voice_free(struct engine *engine, struct voice *voice)
{
    while (voice->lanes) {
        struct lane *lane = voice->lanes;
        voice->lanes = lane->next;
        pool_give(&engine->mixer.lane_pool, lane);
    }
    if (voice->submix)
        voice->submix->voices--;
    voice->version->users--;
    joins_forget(&engine->joins, voice);
    list_remove(&voice->link);
    list_remove(&voice->dying);
    pool_give(&engine->mixer.voice_pool, voice);
}
