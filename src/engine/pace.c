#include "engine/pace.h"

#include "engine/sound.h"
#include "engine/state.h"
#include "engine/tempo.h"

double pace_speed(const struct pace *pace)
{
    return (double)pace->playhead.step / (double)STEP_ONE;
}

double pace_time_at(const struct pace *pace, double frame)
{
    double elapsed = frame - pace->skew - (double)pace->playhead.anchor;
    return position_frames(pace->playhead.position) + elapsed * pace_speed(pace);
}

double pace_frame_of(const struct pace *pace, double time)
{
    double ahead = time - position_frames(pace->playhead.position);
    return (double)pace->playhead.anchor + pace->skew + ahead / pace_speed(pace);
}

static int64_t step_of(float semitones, float doppler)
{
    return semitones == 0 && doppler == 1
               ? STEP_ONE
               : step_from_speed(speed_from_semitones(semitones) * doppler);
}

/* A play's */

static float event_semitones(const struct play *play, const struct node *root)
{
    if (root->type == &gate_type && root->first_child)
        root = root->first_child;
    if (node_is_sounding_clip(root) && root->clip.placed)
        return root->clip.semitones;
    struct voicing of_play = voicing_of_play(play, NULL);
    struct voicing voicing = voicing_of_node(root, &of_play);
    return voicing_semitones(&voicing);
}

static void start(struct pace *pace, float semitones, double at, double time)
{
    pace->semitones = semitones;
    pace->skew =
        playhead_start(&pace->playhead, (int64_t)floor(time + 0.5), at, step_of(semitones, 1));
}

void pace_start(struct play *play, const struct node *root, double at, double time)
{
    start(&play->pace, event_semitones(play, root), at, time);
}

/* The newest first copy of the sound; if that is over, the top. */
static const struct node *root_of(const struct play *play)
{
    CHILD_EACH(copy, play->top) {
        if (copy->index == 0 && copy->type != &action_type)
            return copy;
    }
    return play->top;
}

bool pace_turn(struct play *play, uint32_t blocks)
{
    struct pace *pace = &play->pace;
    float semitones = event_semitones(play, root_of(play));
    if (semitones == pace->semitones && !playhead_is_turning(&pace->playhead))
        return false;

    int64_t now = play_now(play);
    if (blocks == 0) {
        start(pace, semitones, now, pace_time_at(pace, now));
    } else {
        pace->semitones = semitones;
        playhead_turn(&pace->playhead, step_of(semitones, 1), blocks, now, play->engine->block);
    }
    tempo_retime(play);
    return playhead_is_turning(&pace->playhead);
}

float pace_semitones_behind(const struct play *play)
{
    const struct pace *pace = &play->pace;
    float own =
        playhead_is_turning(&pace->playhead) ? 12 * log2(pace_speed(pace)) : pace->semitones;
    return own - event_semitones(play, root_of(play));
}

/* A node's */

static struct node_pace *own_pace(struct node *node)
{
    if (node->type == &timeline_type)
        return &node->timeline.own;
    bool is_live_switch =
        node->type == &switch_type && node->def->switch_.on_change != CHANGE_NEXT_PLAY;
    return is_live_switch ? &node->switch_.own : NULL;
}

static float doppler_for(const struct node *node, float doppler)
{
    return timeline_is_grid(node) ? 1 : doppler;
}

/* What a clip that starts in the past has come at. See start_playhead() in clip.c. */
static int64_t past_step(const struct play *play, float semitones)
{
    return step_of(semitones + pace_semitones_behind(play), 1);
}

void node_pace_start(struct node *node, double at)
{
    const struct play *play = node->play;
    struct node_pace *own = own_pace(node);
    struct pace *pace = &own->pace;
    struct voicing voicing;
    struct placement placement;
    sound_of_clip(node, &voicing, &placement);
    pace->semitones = voicing_semitones(&voicing);
    own->doppler = doppler_for(node, placement.doppler);

    /* The event's pitch may be partway through a change. */
    double ratio = (double)step_of(pace->semitones, own->doppler) /
                   (double)step_of(event_semitones(play, root_of(play)), 1);
    struct playhead motion = playhead_scaled(&play->pace.playhead, ratio);
    int64_t step = at < play_now(play) - 1 ? past_step(play, pace->semitones) : motion.step;
    pace->skew = playhead_start(&pace->playhead, 0, at, step);
    playhead_take_motion(&pace->playhead, &motion, play_now(play));
}

static bool turn_node(struct node *node, struct node_pace *own, float doppler, uint32_t blocks)
{
    const struct play *play = node->play;
    struct pace *pace = &own->pace;
    float semitones = clampf(own->unmodulated_semitones + influence_on_node(node, NULL).semitones,
                             -PITCH_LIMIT, PITCH_LIMIT);
    if ((blocks == 0 && !play_is_new(play)) ||
        (semitones == pace->semitones && doppler == own->doppler &&
         !playhead_is_turning(&pace->playhead)))
        return false;

    pace->semitones = semitones;
    own->doppler = doppler;
    struct playhead motion = playhead_steady(step_of(semitones, doppler));
    if (play_is_new(play))
        playhead_take_motion(&pace->playhead, &motion, play_now(play));
    else
        playhead_turn(&pace->playhead, motion.step, blocks, play_now(play), play->engine->block);
    if (node->type == &timeline_type && !node->timeline.interrupted)
        timeline_retime(node);
    return playhead_is_turning(&pace->playhead);
}

bool node_pace_refresh(struct node *node, const struct voicing *of_copy, float doppler,
                       uint32_t blocks)
{
    struct node_pace *own = own_pace(node);
    if (!own || !node->begun)
        return false;
    own->unmodulated_semitones = voicing_unmodulated(node, of_copy).values[PROPERTY_PITCH];
    return turn_node(node, own, doppler_for(node, doppler), blocks);
}

bool node_pace_ride(struct node *node, uint32_t blocks)
{
    struct node_pace *own = own_pace(node);
    return own && node->begun && turn_node(node, own, own->doppler, blocks);
}

double node_pace_start_for(struct node *node, double time)
{
    const struct pace *pace = &own_pace(node)->pace;
    double now = play_now(node->play), frame = pace_frame_of(pace, time);
    if (frame >= now - 1)
        return frame;
    struct voicing voicing;
    struct placement placement;
    sound_of_clip(node, &voicing, &placement);
    double speed = (double)past_step(node->play, voicing_semitones(&voicing)) / (double)STEP_ONE;
    return now - (pace_time_at(pace, now) - time) / speed;
}
