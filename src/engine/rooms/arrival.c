#include "engine/rooms/arrival.h"

/* A blend changes the level at this speed, but takes at least this long. */
#define BLEND_DB_A_SECOND 40.0f
#define SHORTEST_BLEND_SECONDS 0.1
/* A change that would take less than this is too small to need a blend. */
#define NEGLIGIBLE_SECONDS 0.005f
/* For this long after a teleport or a slam, a change is put down to that, and is made quickly. */
#define DISTURBANCE_SECONDS 0.25
/* An unheard source must rise by 0.5 dB to be heard again, so that it does not flap. */
#define UNHEARD_HYSTERESIS 1.06f

static const struct attenuation *attenuation_of(const struct source_route *own)
{
    return own->source->attenuation;
}

static struct arrival measure(const struct rooms *rooms, const struct source_route *own)
{
    const struct route *route = &own->route;
    struct muffling muffling = route_muffling(route, rooms->model, rooms->map->portals.states,
                                              rooms->listeners->all[own->listener].ear);
    float near = attenuation_of(own)->min;
    return (struct arrival){.direction = route_arrival(route, near),
                            .departure = route_departure(route, near),
                            .distance = route->length,
                            .loss = MIN(muffling.loss, -SILENCE_DB),
                            .lowpass = muffling.cutoff};
}

/* A sound that is meant to carry far is not unheard for its distance alone. */
static float unheard_gain(const struct rooms *rooms, const struct source_route *own)
{
    if (rooms->model->acoustics.has_unheard_loss)
        return rooms->map->unheard_gain;
    return clampf(attenuation_least_gain(attenuation_of(own)), SILENCE_GAIN,
                  rooms->map->unheard_gain);
}

/* Returns the greatest gain at which the sound is heard, directly or through a room's reverb. */
static float audible_gain(const struct rooms *rooms, const struct source_route *own,
                          const struct arrival *arrival)
{
    bool sends = arrival->send_gain > 0 &&
                 (map_zone(rooms->model, own->route.source.zone)->preset.wet > 0 ||
                  map_zone(rooms->model, own->route.listener.zone)->preset.wet > 0);
    return sends ? MAX(arrival->gain, arrival->send_gain * arrival->route_gain) : arrival->gain;
}

static void find_gain(const struct rooms *rooms, const struct source_route *own,
                      struct arrival *arrival, bool was_unheard)
{
    const struct attenuation *attenuation = attenuation_of(own);
    arrival->route_gain = gain_from_db(-arrival->loss);
    arrival->gain = attenuation_gain(attenuation, arrival->distance) * arrival->route_gain;
    if (rooms->map->has_reverb)
        arrival->send_gain = attenuation_send_gain(attenuation, arrival->distance,
                                                   rooms->model->acoustics.reverb_rolloff);
    arrival->is_unheard = audible_gain(rooms, own, arrival) <=
                          unheard_gain(rooms, own) * (was_unheard ? UNHEARD_HYSTERESIS : 1);
}

static double seconds_to_blend(const struct attenuation *attenuation, const struct arrival *from,
                               const struct arrival *to)
{
    float near = attenuation->min;
    float doublings = log2f(MAX(to->distance, near) / MAX(from->distance, near));
    float db = 6.02f * fabsf(doublings) + fabsf(to->loss - from->loss);
    db += fminf(fabsf(attenuation->cone.volume), -SILENCE_DB) *
          vec3_distance(to->departure, from->departure) / 2;
    return MAX(db / BLEND_DB_A_SECOND,
               vec3_distance(to->direction, from->direction) / DIRECTION_SPEED);
}

static void begin_blend(const struct rooms *rooms, struct source_route *own,
                        const struct arrival *to)
{
    const struct engine_clock *clock = rooms->clock;
    struct arrival_blend *blend = &own->blend;
    blend->from = blend->current;
    /* A sound that was unheard rises from the level at which it is first heard. */
    if (blend->current.is_unheard) {
        blend->from = *to;
        blend->from.loss += 20 * log10f(audible_gain(rooms, own, to) / unheard_gain(rooms, own));
    }
    double seconds = seconds_to_blend(attenuation_of(own), &blend->from, to);
    bool is_disturbed =
        own->disturbed_at > 0 && clock->now - own->disturbed_at < DISTURBANCE_SECONDS * clock->rate;
    if (seconds < NEGLIGIBLE_SECONDS)
        seconds = 0;
    else if (seconds < SHORTEST_BLEND_SECONDS || is_disturbed)
        seconds = SHORTEST_BLEND_SECONDS;
    blend->start = clock->now;
    blend->end = clock->now + (int64_t)(seconds * clock->rate);
}

static void apply_blend(const struct source_route *own, struct arrival *to, float share)
{
    const struct arrival *from = &own->blend.from;
    float near = attenuation_of(own)->min;
    to->direction = vec3_lerp(from->direction, to->direction, share);
    to->departure = vec3_lerp(from->departure, to->departure, share);
    to->loss = lerpf(from->loss, to->loss, share);
    /* The distance moves evenly in dB when it is far, and evenly in metres when it is near. */
    to->distance =
        (from->distance + near) * powf((to->distance + near) / (from->distance + near), share) -
        near;
}

const struct arrival *route_arrival_now(const struct rooms *rooms, struct source_route *route,
                                        const struct source_status *status)
{
    struct arrival_blend *blend = &route->blend;
    int64_t now = rooms->clock->now;
    struct arrival arrival = measure(rooms, route);
    bool is_new = !blend->has_begun || status->is_new;
    bool jumps = is_new || route->teleported_at == now;
    bool was_unheard = !jumps && blend->current.is_unheard;
    bool is_audible = route->source->is_real || (status->is_stopping && !was_unheard);
    find_gain(rooms, route, &arrival, was_unheard);

    if (route->has_switched && !jumps && (was_unheard ? !arrival.is_unheard : is_audible))
        begin_blend(rooms, route, &arrival);
    else if (route->has_switched || jumps)
        blend->end = 0;
    if (now < blend->end) {
        apply_blend(route, &arrival,
                    (float)(now - blend->start) / (float)(blend->end - blend->start));
        find_gain(rooms, route, &arrival, was_unheard);
        source_keep_moving(route->source, blend->end);
    }
    arrival.lowpass = cutoff_glide_follow(&blend->cutoff, rooms, route->source, arrival.lowpass,
                                          is_new || !is_audible);
    blend->has_begun = true;
    route->has_switched = false;
    blend->current = arrival;
    return &blend->current;
}
