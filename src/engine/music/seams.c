#include "engine/music/seams.h"

#include "engine/music/joins.h"
#include "engine/nodes/timekeeping.h"

/* Returns how many of the clip's own frames are missing between its end and that frame. Where
 * nothing is resampled, clips start and end on whole frames. */
static double frames_missing(const struct node *clip, double at)
{
    const struct player *player = &clip->player;
    if (player->playhead.step == STEP_ONE)
        return floor(at + 0.5) - (clip->wake_at - player->skew);
    return (at - clip->wake_at) * (double)player->playhead.step / (double)STEP_ONE;
}

static bool will_end(const struct node *node)
{
    return node_is_sounding(node) && node->player.has_speed && node->wake_frame != NEVER &&
           !node->is_stopping;
}

/* Returns whether the node is in a case that a transition cuts off on that frame, with no fade. */
static bool is_cut_off(const struct node *node, double at)
{
    for (; node; node = node->parent) {
        const struct leaving *leaving = &node->music.leaving;
        if (leaving->state >= WILL_LEAVE && !leaving->rings_out && leaving->fade == 0 &&
            fabs(play_frame_of(node->play, leaving->at) - at) < SAME_MOMENT)
            return true;
    }
    return false;
}

/* A resampled clip begins with the resampler's own edge. That fits the same edge at the end of a
 * track, but not a cut in the output. A case that is entered midway begins with such a cut. */
static bool must_be_spliced_out(const struct node *old, const struct node *new, double at)
{
    const struct player *player = &old->player;
    return node_is_sounding(old) && player->has_speed && player->playhead.step != STEP_ONE &&
           old->pass_began_at < at - SAME_MOMENT &&
           player->track.clip->rate == new->def->clip.clip->rate &&
           !(will_end(old) && old->wake_at < at) && is_cut_off(old, at) && !is_cut_off(new, at) &&
           !node_being_entered(new);
}

/* Cuts the clip at the nearest of its own frames, and returns when that is. */
static double splice_out(struct node *node, double at)
{
    const struct playhead *playhead = &node->player.playhead;
    int64_t frame = playhead_position(playhead, (int64_t)at).frame;
    frame += (int64_t)round((at - playhead_time_of(playhead, frame)) * (double)playhead->step /
                            (double)STEP_ONE);
    player_splice_out(node, frame);
    return playhead_time_of(playhead, frame);
}

double seam_close(struct node *node, double at)
{
    if (!node->play->event->has_score || at < play_now(node->play) + 2)
        return at;
    double meeting = at;
    NODE_EACH(other, node->play->top) {
        double missing = will_end(other) ? round(frames_missing(other, at)) : INFINITY;
        if (fabs(missing) > 1 && must_be_spliced_out(other, node, at))
            meeting = splice_out(other, at);
        if (fabs(missing) > 1)
            continue;
        player_save_splice(other);
        player_meet_next(other, (int)missing);
        if (other->player.playhead.step != STEP_ONE)
            meeting = other->wake_at;
    }
    return meeting;
}
