#include "engine/space/easing.h"

#include "engine/state.h"

#define COLOUR_SECONDS 0.1

bool easing_serves(const struct play *play)
{
    return play->spatial && !play->event->environmental &&
           play->event->multi_position == MULTI_POSITION_SINGLE;
}

/* Of what is left of the way. */
static float share_of_block(struct play *play, int64_t end)
{
    const struct engine *engine = play->engine;
    play->restless_until = MAX(play->restless_until, end);
    int64_t blocks = (end - engine->now) / engine->block;
    return blocks > 1 ? 1 / (float)blocks : 1;
}

void easing_step(struct play *play, struct placement *placement)
{
    struct easing *easing = &play->easing;
    int64_t now = play->engine->now;
    if (!play->granted || !easing->at.panning.spatial || play_is_new(play))
        easing->placed_at = easing->coloured_at = 0;
    else if (placement->listener != easing->at.listener)
        easing->coloured_at = now + (int64_t)engine_frames(play->engine, COLOUR_SECONDS);

    struct placement goal = *placement;
    if (now < easing->placed_at)
        *placement = placement_blend(&easing->at, goal, share_of_block(play, easing->placed_at));
    if (now < easing->coloured_at) {
        goal = placement_blend(&easing->at, goal, share_of_block(play, easing->coloured_at));
        placement->lowpass = goal.lowpass;
        placement->doppler = goal.doppler;
        placement->panning.spread = goal.panning.spread;
    }
    easing->at = *placement;
}
