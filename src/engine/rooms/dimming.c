#include "engine/rooms/dimming.h"

#include "engine/state.h"

#define RUNG_SECONDS 0.1
#define LEAST_LEAP 1.06f /* a semitone; with no rungs, a cutoff creeps by less */

float dimming_follow(struct dimming *dimming, struct play *play, float cutoff, bool at_once)
{
    const struct engine *engine = play->engine;
    float rung = muffle_snap(&engine->model->acoustics, cutoff);
    double length = RUNG_SECONDS * engine->rate;
    if (at_once) {
        dimming->end = 0;
    } else if (rung > dimming->to * LEAST_LEAP || rung * LEAST_LEAP < dimming->to) {
        dimming->from = dimming->at;
        dimming->end = engine->now + (int64_t)length;
    }
    dimming->at = dimming->to = rung;
    if (engine->now < dimming->end) {
        dimming->at *= powf(dimming->from / rung, (float)((dimming->end - engine->now) / length));
        play->restless_until = MAX(play->restless_until, dimming->end);
    }
    return dimming->at;
}
