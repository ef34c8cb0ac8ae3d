/* When a trail takes other portals, its results are blended, not its points, or the sound might
 * sweep through the listener. */
#include "engine/rooms/trail.h"
#include "engine/state.h"

#define LEAST_SECONDS 0.1
#define DB_A_SECOND 40.0f
#define UNNOTICED_SECONDS 0.005f
#define AFTERMATH_SECONDS                                                   \
    0.25 /* of a leap or a slam, in which a change is taken to be its doing \
          */

static struct reception measure(const struct trail *trail)
{
    const struct engine *engine = trail->play->engine;
    const struct route *route = &trail->route;
    struct muffling muffling = route_muffling(route, engine->model, engine->rooms->doorways.doors,
                                              engine->listeners.all[trail->listener].ear);
    float near = trail->play->event->attenuation->min;
    return (struct reception){route_arrival(route, near), route_departure(route, near),
                              route->length, MIN(muffling.loss, -SILENCE_DB), muffling.cutoff};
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
    float db = 6.02f * fabsf(octaves_of_distance(trail, to)) + fabsf(to->loss - trail->from.loss);
    float cone = trail->play->event->attenuation->cone.volume;
    db += fminf(fabsf(cone), -SILENCE_DB) * vec3_distance(to->departure, trail->from.departure) / 2;
    double seconds =
        MAX(db / DB_A_SECOND, vec3_distance(to->direction, trail->from.direction) / SWING_A_SECOND);
    int64_t shock = MAX(trail->leapt_at, engine->rooms->doorways.slammed_at);
    if (seconds < UNNOTICED_SECONDS)
        seconds = 0;
    else if (seconds < LEAST_SECONDS ||
             (shock > 0 && engine->now - shock < AFTERMATH_SECONDS * engine->rate))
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
    bool at_once = !trail->begun || !play->granted || play_is_new(play);
    if (at_once || trail->leapt_at == now)
        trail->end = 0;
    else if (trail->switched)
        begin_blend(trail, &reception);
    if (now < trail->end) {
        blend(trail, &reception, (float)(now - trail->start) / (float)(trail->end - trail->start));
        play->restless_until = MAX(play->restless_until, trail->end);
    }
    reception.lowpass = dimming_follow(&trail->dimming, play, reception.lowpass, at_once);
    trail->begun = true;
    trail->switched = false;
    trail->at = reception;
    return &trail->at;
}
