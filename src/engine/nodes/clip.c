#include "engine/nodes/clip.h"

#include "engine/fade.h"
#include "engine/pace.h"
#include "engine/sound.h"
#include "engine/state.h"

#define VIRTUAL_FADE_SECONDS 0.025

static bool begin(struct node *node, double at)
{
    (void)at;
    struct play *play = node->play;
    struct clip_state *clip = &node->clip;
    clip->track = track_of(&node->def->clip, node->def->passes);
    clip->opened_at = play_now(play);
    clip->doppler = NAN; /* unlike any, so that the step is worked out */
    clip->serial = ++play->engine->nodes.clips_begun;
    list_init(&clip->streaming);
    if (clip_is_streamed(clip->track.clip))
        list_append(&play->engine->streams.clips, &clip->streaming);
    play_count_clip(play, 1, node->def->passes != 1);
    return admission_allows_clip(play);
}

static void let_go(struct node *node, double fade)
{
    if (!node->clip.voice)
        return;
    voice_let_go(node->play->engine, node->clip.voice, fade);
    node->clip.voice = NULL;
    node->clip.faded_at = node->play->engine->now + (int64_t)(fade < INFINITY ? fade : 0);
}

/* It is at its end, or nearly; the voice plays the rest alone. */
static void wake(struct node *node, double at)
{
    if (node->parent->parent)
        joins_bequeath(node);
    let_go(node, INFINITY);
    node_finish(node, at);
}

static void end(struct node *node)
{
    let_go(node, engine_frames(node->play->engine, QUICK_FADE_SECONDS));
    earshot_end_clip(node);
    list_remove(&node->clip.streaming);
    play_count_clip(node->play, -1, node->def->passes != 1);
}

const struct node_type clip_type = {.begin = begin, .wake = wake, .end = end};

static void lead_voice(const struct node *node)
{
    struct voice *voice = node->clip.voice;
    if (!voice)
        return;
    voice->track = node->clip.track;
    voice->playhead = node->clip.playhead;
    voice->playhead.anchor += node->play->lag;
}

static void schedule_end(struct node *node)
{
    const struct clip_state *clip = &node->clip;
    if (clip->track.repeated == TRACK_ENDLESS) {
        node_wake(node, INFINITY, 0);
        return;
    }
    int64_t step = clip->playhead.step;
    double reach = resampler_reach(node->play->engine->mixer.resampler, step);
    double lead = step == STEP_ONE ? 0 : fmin(reach * STEP_ONE / step, CLIP_MAX_LEAD);
    node_wake(node, playhead_time_of(&clip->playhead, track_end(&clip->track)) + clip->skew, lead);
}

int64_t clip_step(const struct node *node, float semitones, float doppler)
{
    const struct clip_state *clip = &node->clip;
    if (semitones == clip->semitones && doppler == clip->doppler)
        return clip->step;
    if (doppler != 1 && timeline_holds_to_grid(node))
        doppler = 1;
    double conversion = (double)clip->track.clip->rate / node->play->engine->rate;
    return step_from_speed(speed_from_semitones(semitones) * doppler * conversion);
}

/* One that starts in the past has come there at the play's own pace, whatever its speed is now. */
static void start_playhead(struct node *node, const struct playhead *motion)
{
    struct clip_state *clip = &node->clip;
    int64_t now = play_now(node->play), step = motion->step;
    if (node->began_at < now - 1)
        step = clip_step(node, clip->semitones + pace_semitones_behind(node->play), 1);
    /* Only one that goes on at a step of 1 may be moved to the nearest frame. */
    step += step == STEP_ONE && motion->step != STEP_ONE;
    clip->skew = playhead_start(&clip->playhead, clip->track.first, node->began_at, step);
    if (playhead_position(&clip->playhead, now).frame < track_end(&clip->track))
        playhead_take_motion(&clip->playhead, motion, now);
}

static void place(struct node *node)
{
    struct clip_state *clip = &node->clip;
    if (clip->placed && clip->step == clip->playhead.target)
        return;
    const struct legacy *legacy = clip->placed ? NULL : joins_find(node);
    struct playhead motion = playhead_steady(clip->step);
    const struct playhead *before = legacy ? &legacy->motion : NULL;
    if (before && (playhead_is_turning(before) || before->target != legacy->step))
        motion = playhead_scaled(before, (double)clip->step / (double)legacy->step);
    start_playhead(node, &motion);
    if (node->last_pass)
        clip_end_loop(node);
    lead_voice(node);
    schedule_end(node);
    if (!clip->placed && (node->wake_frame == NEVER || node->wake_at > clip->opened_at))
        play_report(node->play, REPORT_CLIP, clip->track.clip->id);
    clip->placed = true;
    clip->follows_on = legacy != NULL;
    clip->inherits_voice = legacy && legacy->voice;
    if (clip_is_streamed(clip->track.clip))
        streams_want_clip(node);
}

void clip_renew_voice(struct node *node)
{
    let_go(node, engine_frames(node->play->engine, QUICK_FADE_SECONDS));
}

void clip_end_loop(struct node *node)
{
    struct clip_state *clip = &node->clip;
    int64_t frame = (int64_t)key_off_frame(node->play);
    track_end_loop(&clip->track, playhead_position(&clip->playhead, frame).frame);
    lead_voice(node);
    schedule_end(node);
}

static enum voice_state reason_for_silence(const struct voicing *voicing,
                                           const struct placement *placement)
{
    if (placement->margin >= 0)
        return STATE_PAST_MAX_DISTANCE;
    if (placement->unheard)
        return STATE_UNHEARD;
    if (voicing->silent_layer)
        return STATE_SILENT_LAYER;
    return STATE_REAL;
}

struct tone clip_tone(const struct node *node, const struct voicing *voicing,
                      const struct placement *placement)
{
    float distance = play_loses_distance_late(node->play) ? 1 : placement->gain;
    struct tone tone = {
        .gain = node->play->bus->shut_out ? 0 : voicing_gain(voicing) * distance,
        .lowpass = MIN(voicing->values[PROPERTY_LOWPASS], placement->lowpass),
        .highpass = voicing->values[PROPERTY_HIGHPASS],
        .panning = placement->panning,
        .reverberates = placement->panning.spatial && !node->play->event->environmental,
    };
    if (!placement->panning.spatial)
        tone.panning.right = clampf(voicing->values[PROPERTY_PAN], -1, 1);
    else if (node->play->event->environmental)
        tone.panning.right =
            clampf(tone.panning.right + tone.panning.spread * voicing->values[PROPERTY_PAN], -1, 1);
    return tone;
}

static void set_speed(struct node *node, float semitones, float doppler, uint32_t blocks)
{
    struct clip_state *clip = &node->clip;
    struct play *play = node->play;
    semitones = clampf(semitones, -PITCH_LIMIT, PITCH_LIMIT);
    clip->step = clip_step(node, semitones, doppler);
    clip->semitones = semitones;
    clip->doppler = doppler;
    if (blocks == 0) {
        place(node);
    } else if (playhead_turn(&clip->playhead, clip->step, blocks, play_now(play),
                             play->engine->block)) {
        lead_voice(node);
        schedule_end(node);
    }
}

static void modulate(struct node *node, float doppler, uint32_t blocks)
{
    struct clip_state *clip = &node->clip;
    struct play *play = node->play;
    struct influence influence = influence_on_clip(node);
    set_speed(node, clip->unmodulated_semitones + influence.semitones, doppler, blocks);

    struct tone tone = clip->unmodulated;
    tone.gain *= influence.gain;
    tone.lowpass = MIN(tone.lowpass, influence.lowpass);
    tone.highpass = MAX(tone.highpass, influence.highpass);
    clip->tone = tone;
    clip->level = tone.gain * play->submix_gain * play->bus->chain_gain;
    if (clip->silence == STATE_REAL || clip->silence == STATE_SILENT)
        clip->silence =
            clip->level <= SILENCE_GAIN && !clip->keeps_playing ? STATE_SILENT : STATE_REAL;
    if (clip->voice)
        voice_tune(play->engine, clip->voice, &tone, MAX(blocks, 1));
}

void clip_refresh(struct node *node, const struct voicing *voicing,
                  const struct placement *placement, uint32_t blocks)
{
    struct clip_state *clip = &node->clip;
    clip->unmodulated = clip_tone(node, voicing, placement);
    clip->unmodulated_semitones = voicing->values[PROPERTY_PITCH];
    clip->keeps_playing = voicing->keeps_playing;
    clip->silence = reason_for_silence(voicing, placement);
    modulate(node, placement->doppler, blocks);
}

void clip_ride(struct node *node, uint32_t blocks)
{
    modulate(node, node->clip.doppler, blocks);
}

void clip_set_real(struct node *node, bool real)
{
    struct clip_state *clip = &node->clip;
    struct play *play = node->play;
    struct engine *engine = play->engine;
    if (real == (clip->voice != NULL))
        return;
    if (!real) {
        bool outranked = (clip->silence == STATE_REAL || clip->silence == STATE_UNHEARD) &&
                         !play->paused && !clip->starved;
        let_go(node, engine_frames(engine, outranked ? VIRTUAL_FADE_SECONDS : QUICK_FADE_SECONDS));
        return;
    }

    int64_t opens = clip->opened_at + play->lag;
    bool opening = opens >= engine->block_start && (opens == engine->now || play->lag == 0);
    double fade = play->outranked ? VIRTUAL_FADE_SECONDS : QUICK_FADE_SECONDS;
    clip->voice = voice_start(engine, node, &clip->track, opening ? opens : engine->now,
                              opening ? 0 : engine_frames(engine, fade));
    if (!clip->voice)
        return;
    lead_voice(node);
    struct tone tone = clip->tone;
    if (play->outranked && play->spatial) {
        /* A virtual play keeps up only its level, and the listener may have turned since. */
        struct voicing voicing;
        struct placement placement;
        sound_of_clip(node, &voicing, &placement);
        tone = clip_tone(node, &voicing, &placement);
    }
    voice_tune(engine, clip->voice, &tone, 0);
    const struct legacy *legacy = clip->inherits_voice ? joins_find(node) : NULL;
    if (!legacy || !legacy->voice)
        return;
    voice_follow_on(clip->voice, legacy->voice, &legacy->tone);
    voice_trace(engine, clip->voice, opens);
    clip->voice->fade = legacy->fade;
}

enum voice_state clip_state_now(const struct node *node)
{
    if (node->clip.voice)
        return STATE_REAL;
    if (node_is_stopping(node))
        return STATE_STOPPING;
    enum voice_state hush = play_hush(node->play);
    if (hush != STATE_REAL)
        return hush;
    if (node->clip.silence != STATE_REAL)
        return node->clip.silence;
    return node->clip.starved ? STATE_STARVED : STATE_OVER_CAP;
}
