#include "engine/pace.h"

#include "engine/state.h"
#include "engine/tempo.h"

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
    int64_t step = semitones == 0 ? STEP_ONE : step_from_speed(speed_from_semitones(semitones));
    pace->skew = playhead_start(&pace->playhead, (int64_t)floor(time + 0.5), at, step);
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
        start(pace, semitones, now, pace_time_at(play, now));
    } else {
        pace->semitones = semitones;
        playhead_turn(&pace->playhead, step_from_speed(speed_from_semitones(semitones)), blocks,
                      now, play->engine->block);
    }
    tempo_retime(play);
    return playhead_is_turning(&pace->playhead);
}

float pace_semitones_behind(const struct play *play)
{
    const struct pace *pace = &play->pace;
    float own =
        playhead_is_turning(&pace->playhead) ? 12 * log2(pace_speed(play)) : pace->semitones;
    return own - event_semitones(play, root_of(play));
}

double pace_speed(const struct play *play)
{
    return (double)play->pace.playhead.step / (double)STEP_ONE;
}

double pace_time_at(const struct play *play, double frame)
{
    const struct pace *pace = &play->pace;
    double elapsed = frame - pace->skew - (double)pace->playhead.anchor;
    return position_frames(pace->playhead.position) + elapsed * pace_speed(play);
}

double pace_frame_of(const struct play *play, double time)
{
    const struct pace *pace = &play->pace;
    double ahead = time - position_frames(pace->playhead.position);
    return (double)pace->playhead.anchor + pace->skew + ahead / pace_speed(play);
}
