/* When a trail takes other portals, its results are blended, not its points, or the sound might
 * sweep through the listener. */
#include "engine/rooms/trail.h"
#include "engine/state.h"

#define LEAST_SECONDS 0.1
#define DB_A_SECOND 40.0f
#define UNNOTICED_SECONDS 0.005f
/* Of a leap or a slam: for so long, a change is taken to be its doing. */
#define AFTERMATH_SECONDS 0.25

#define RETURN 1.06f /* half a dB: by what an unheard play must rise, so that it does not flap */

static struct reception measure(const struct trail *trail)
{
    const struct engine *engine = trail->play->engine;
    const struct route *route = &trail->route;
    struct muffling muffling = route_muffling(route, engine->model, engine->rooms->doorways.doors,
                                              engine->listeners.all[trail->listener].ear);
    float near = trail->play->event->attenuation->min;
    return (struct reception){.direction = route_arrival(route, near),
                              .departure = route_departure(route, near),
                              .distance = route->length,
                              .loss = MIN(muffling.loss, -SILENCE_DB),
                              .lowpass = muffling.cutoff};
}

static void weigh(const struct trail *trail, struct reception *reception, bool was_unheard)
{
    const struct play *play = trail->play;
    reception->gain = attenuation_gain(play->event->attenuation, reception->distance) *
                      gain_from_db(-reception->loss);
    reception->unheard =
        reception->gain <= play->engine->rooms->unheard_gain * (was_unheard ? RETURN : 1);
}

static float octaves_of_distance(const struct trail *trail, const struct reception *to)
{
    float near = trail->play->event->attenuation->min;
    return log2f(MAX(to->distance, near) / MAX(trail->from.distance, near));
}

static void begin_blend(struct trail *trail, const struct reception *to)
{
    const struct engine *engine = trail->play->engine;
    trail->from = trail->at;
    if (trail->at.unheard) { /* it rises from where it would first be heard */
        trail->from = *to;
        trail->from.loss += 20 * log10f(to->gain / engine->rooms->unheard_gain);
    }
    float db = 6.02f * fabsf(octaves_of_distance(trail, to)) + fabsf(to->loss - trail->from.loss);
    float cone = trail->play->event->attenuation->cone.volume;
    db += fminf(fabsf(cone), -SILENCE_DB) * vec3_distance(to->departure, trail->from.departure) / 2;
    double seconds =
        MAX(db / DB_A_SECOND, vec3_distance(to->direction, trail->from.direction) / SWING_A_SECOND);
    if (seconds < UNNOTICED_SECONDS)
        seconds = 0;
    else if (seconds < LEAST_SECONDS ||
             (trail->shocked_at > 0 &&
              engine->now - trail->shocked_at < AFTERMATH_SECONDS * engine->rate))
        seconds = LEAST_SECONDS;
    trail->start = engine->now;
    trail->end = engine->now + (int64_t)(seconds * engine->rate);
}

static void blend(const struct trail *trail, struct reception *to, float share)
{
    const struct reception *from = &trail->from;
    float near = trail->play->event->attenuation->min;
    to->direction = vec3_lerp(from->direction, to->direction, share);
    to->departure = vec3_lerp(from->departure, to->departure, share);
    to->loss = lerpf(from->loss, to->loss, share);
    /* Straight in dB from afar, and straight in distance close by. */
    to->distance =
        (from->distance + near) * powf((to->distance + near) / (from->distance + near), share) -
        near;
}

const struct reception *reception_of(struct trail *trail)
{
    struct play *play = trail->play;
    int64_t now = play->engine->now;
    struct reception reception = measure(trail);
    bool is_new = !trail->begun || play_is_new(play), leaps = is_new || trail->leapt_at == now;
    bool was_unheard = !leaps && trail->at.unheard;
    bool sounds = play->granted || (play_is_stopping(play) && !was_unheard);
    weigh(trail, &reception, was_unheard);
    if (trail->switched && !leaps && (was_unheard ? !reception.unheard : sounds))
        begin_blend(trail, &reception);
    else if (trail->switched || leaps)
        trail->end = 0;
    if (now < trail->end) {
        blend(trail, &reception, (float)(now - trail->start) / (float)(trail->end - trail->start));
        weigh(trail, &reception, was_unheard);
        play->restless_until = MAX(play->restless_until, trail->end);
    }
    reception.lowpass = dimming_follow(&trail->dimming, play, reception.lowpass, is_new || !sounds);
    trail->begun = true;
    trail->switched = false;
    trail->at = reception;
    return &trail->at;
}
