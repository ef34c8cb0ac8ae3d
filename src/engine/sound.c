#include "engine/sound.h"

#include "engine/fade.h"
#include "engine/heard.h"
#include "engine/pace.h"
#include "engine/space/placement.h"
#include "engine/state.h"
#include "engine/voicing.h"

#define MOST_DETUNE 0.09f  /* semitones, of a copy */
#define BRIEF_SECONDS 0.05 /* all but gone */

static bool opens_now(const struct node *node)
{
    const struct clip_state *clip = &node->clip;
    return !clip->placed || (clip->opened_at == play_now(node->play) && !clip->follows_on);
}

/* Copies are detuned a little, each by another amount, so that no comb stands still. */
static struct voicing voicing_of_copy(const struct node *copy, struct voicing voicing)
{
    if (copy->index > 0) {
        float spread = copy->index * 0.7548777f;
        voicing.values[PROPERTY_PITCH] += MOST_DETUNE * (2 * (spread - floorf(spread)) - 1);
    }
    return voicing;
}

void sound_of_clip(const struct node *node, struct voicing *voicing, struct placement *placement)
{
    const struct node *copy = node;
    while (copy->parent->parent)
        copy = copy->parent;
    refresh_world(node->play->engine);
    heard_catch_up(node->play);
    struct voicing of_copy = voicing_of_copy(copy, voicing_of_play(node->play, NULL));
    *voicing = voicing_of_node(node, &of_copy);
    *placement = placement_of(node->play, copy->index);
}

static bool refresh_copy(struct node *copy, const struct voicing *of_play,
                         const struct placement *placement, uint32_t blocks)
{
    struct voicing of_copy = voicing_of_copy(copy, *of_play);
    bool any = false;
    NODE_EACH(node, copy) {
        if (!node_is_sounding_clip(node)) {
            any |= node_pace_refresh(node, &of_copy, placement->doppler, blocks);
            continue;
        }
        if (blocks == 0 && !opens_now(node))
            continue;
        struct voicing voicing = voicing_unmodulated(node, &of_copy);
        clip_refresh(node, &voicing, placement, opens_now(node) ? 0 : blocks);
        any |= blocks == 0 || playhead_is_turning(&node->clip.playhead);
    }
    return any;
}

/* How far a listener can go before the play need look again. While it is virtual only its rough
 * level matters, and a hundredth of its distance is a tenth of a dB. */
static float slack_of(const struct play *play, const struct placement *placement)
{
    if (placement->margin >= 0 && admission_minds_distance(play))
        return MIN(placement->margin, placement->distance / 100);
    if (placement->margin >= 0 || !(play->outranked || placement->unheard))
        return placement->margin;
    return MIN(placement->distance, -placement->margin) / 100;
}

static bool refresh_copies(struct play *play, uint32_t blocks)
{
    struct voicing of_play = voicing_of_play(play, NULL);
    float margin = WIDEST_MARGIN;
    bool in_range = false, placed = false;
    bool any = false;
    CHILD_EACH(copy, play->top) {
        if (copy->type == &action_type)
            continue;
        struct placement placement = placement_of(play, copy->index);
        play->spatial = placement.panning.spatial;
        if ((blocks > 0 || play_is_new(play)) && easing_serves(play))
            easing_step(play, &placement);
        play->submix_gain = play_loses_distance_late(play) ? placement.gain : 1;
        if (play->submix && (blocks > 0 || !play->submix->sounding))
            submix_set_distance(play->submix, play->submix_gain, blocks);
        placed = true;
        in_range |= placement.margin < 0 && !placement.unheard;
        any |= refresh_copy(copy, &of_play, &placement, blocks);
        play->distance = placement.distance;
        margin = MIN(margin, slack_of(play, &placement));
    }
    play->far_until = play->engine->listeners.travelled + margin;
    play_hold_mix(play, !play->paused && (in_range || !placed));
    return any;
}

bool sound_refresh(struct play *play, uint32_t blocks)
{
    bool turns = refresh_copies(play, blocks);
    return pace_turn(play, blocks) || turns || play->engine->now < play->restless_until;
}

bool sound_open_clips(struct play *play)
{
    bool any = refresh_copies(play, 0);
    if (play_now(play) == play->started_at)
        pace_turn(play, 0);
    return any;
}

bool sound_ride(struct play *play, uint32_t blocks)
{
    bool turns = false;
    float loudest = 0;
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node)) {
            turns |= node->parent && node_pace_ride(node, blocks);
            continue;
        }
        enum voice_state silence = node->clip.silence;
        clip_ride(node, blocks);
        turns |= playhead_is_turning(&node->clip.playhead);
        play->is_steady &= node->clip.silence == silence;
        loudest = MAX(loudest, node->clip.level);
    }
    if (influence_bends(play) || playhead_is_turning(&play->pace.playhead))
        turns |= pace_turn(play, blocks);
    if (play->is_steady) {
        ranking_update(play, play->wanted, loudest * play_weight(play));
        admission_update(play);
    }
    return turns;
}

static bool can_be_heard(const struct node *node)
{
    return node->clip.silence == STATE_REAL && !node->play->paused && !node->play->held;
}

static bool is_worth_a_voice(const struct node *node)
{
    const struct play *play = node->play;
    if (!can_be_heard(node))
        return false;
    for (; node; node = node->parent) {
        if (node->stopping &&
            node->cut_frame <= play_now(play) + engine_frames(play->engine, BRIEF_SECONDS))
            return false;
    }
    return true;
}

/* Fades use spare voices, so a clip that is handing over, or all but gone, takes nobody's place. */
static bool counts(const struct node *node)
{
    /* A timeline starts the next clip a little before this one has ended. */
    if (node->play->timeline && node->wake_at < play_now(node->play) + CLIP_MAX_LEAD)
        return false;
    for (const struct node *above = node; above; above = above->parent) {
        if (above->handing_over)
            return false;
    }
    return is_worth_a_voice(node);
}

void sound_contend(struct play *play)
{
    uint32_t wanted = 0, fading = 0;
    float loudest = 0;
    double falls_at = INFINITY;
    play->is_steady = play->clips > 0;
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node))
            continue;
        wanted += counts(node);
        fading += wanted == 0 && is_worth_a_voice(node);
        struct ceiling ceiling = fade_ceiling(node, play_now(play));
        float share = play_is_stopping(play) ? fade_level(node, play_now(play)) : ceiling.level;
        loudest = MAX(loudest, node->clip.level * share);
        falls_at = MIN(falls_at, ceiling.falls_at);
        play->is_steady &= share == 1 && falls_at == INFINITY;
    }
    if (falls_at < INFINITY && !play->paused)
        refresh_after(play, falls_at);
    wanted = wanted ? wanted : fading; /* it is handing over to silence */
    /* Between two clips it matters as much as it last did, or was expected to. */
    ranking_update(play, wanted, play->clips ? loudest * play_weight(play) : play->importance);
    admission_update(play);
}

void sound_assign_voices(struct play *play)
{
    NODE_EACH(node, play->top) {
        if (!node_is_sounding_clip(node))
            continue;
        /* One that takes over from a voice has it too, if only to fade it out. */
        if (node->clip.inherits_voice)
            clip_set_real(node, true);
        node->clip.inherits_voice = false;
        bool deserves = node->clip.voice
                            ? can_be_heard(node) && (play->granted || play->wanted == 0)
                            : play->granted && is_worth_a_voice(node);
        node->clip.starved &= deserves;
        clip_set_real(node, deserves && !node->clip.starved);
        if (deserves && !node->clip.starved && !node->clip.voice)
            refresh_rouse(play); /* fades hold every spare voice, so it must ask again */
    }
    bool outranked = play->held || (play->wanted > 0 && !play->granted);
    if (play->outranked && !outranked) {
        play->far_until = -INFINITY;
        refresh_rouse(play);
    }
    play->outranked = outranked;
}
