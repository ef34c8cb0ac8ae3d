#include "engine/music/seams.h"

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

double seam_close(struct node *node, double at)
{
    if (!node->play->event->has_score || at < play_now(node->play) + 2)
        return at;
    double meeting = at;
    NODE_EACH(other, node->play->top) {
        double missing = will_end(other) ? round(frames_missing(other, at)) : INFINITY;
        if (fabs(missing) > 1)
            continue;
        player_save_splice(other);
        player_meet_next(other, (int)missing);
        if (other->player.playhead.step != STEP_ONE)
            meeting = other->wake_at;
    }
    return meeting;
}
