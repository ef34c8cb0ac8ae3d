#include "engine/space/placement.h"

#include "engine/space/source.h"
#include "engine/state.h"

#define SPEED_OF_SOUND 343.0f /* metres a second */
#define FASTEST_MACH 0.9f
#define HANDOVER_SECONDS 0.1

const struct placement placement_nowhere = {
    .gain = 1, .cone = 1, .weight = 1, .lowpass = LOWPASS_OFF, .doppler = 1, .margin = -1};

static float cone_gain(const struct cone *cone, const struct bearing *bearing,
                       const struct source *source)
{
    if (cone->volume == 0)
        return 1;
    float angle = 2 * bearing_cone_angle(bearing, source);
    if (angle <= cone->inner)
        return 1;
    float share = angle >= cone->outer ? 1 : (angle - cone->inner) / (cone->outer - cone->inner);
    return gain_from_db(fmaxf(cone->volume, SILENCE_DB) * share);
}

/* What follows the loudest listener alone. */
static void colour(struct placement *placement, const struct play *play,
                   const struct bearing *bearing, const struct source *source)
{
    const struct attenuation *attenuation = play->event->attenuation;
    if (attenuation->lowpass.count)
        placement->lowpass =
            fminf(placement->lowpass, curve_at(&attenuation->lowpass, bearing->distance));
    if (attenuation->spread.count)
        placement->panning.spread = curve_at(&attenuation->spread, bearing->distance);
    float mach = attenuation->doppler * bearing_approach_speed(bearing, source) /
                 (SPEED_OF_SOUND * play->model->settings.units_per_meter);
    placement->doppler = 1 / (1 - clampf(mach, -FASTEST_MACH, FASTEST_MACH));
}

/* How one position lies to one listener, and what lies between them. */
struct path {
    struct bearing bearing;
    float gain, lowpass;
    bool unheard;
};

static struct path path_to(struct play *play, uint32_t number, uint32_t index, struct vec3 position)
{
    const struct engine *engine = play->engine;
    const struct attenuation *attenuation = play->event->attenuation;
    struct path path = {bearing_to(&engine->listeners.all[number], position), 0, LOWPASS_OFF,
                        false};
    if (!map_has_zones(engine->model)) {
        if (!list_is_empty(&play->trails)) /* or the next map would blend from them */
            trails_drop_all(play);
        path.gain = attenuation_gain(attenuation, path.bearing.distance);
    } else if (path.bearing.distance >= attenuation->max) { /* no route is shorter */
        trail_drop(play, index, number);
        path.unheard = true;
    } else {
        const struct reception *reception = reception_of(trail_of(play, index, number, position));
        path.bearing = (struct bearing){path.bearing.listener, reception->direction,
                                        reception->departure, reception->distance};
        path.gain = reception->gain;
        path.lowpass = reception->lowpass;
        path.unheard = reception->unheard;
    }
    return path;
}

static struct placement place(struct play *play, const struct source *source, uint32_t index)
{
    const struct listeners *listeners = &play->engine->listeners;
    const struct attenuation *attenuation = play->event->attenuation;
    struct placement placement = {.panning.spatial = true,
                                  .cone = 1,
                                  .lowpass = LOWPASS_OFF,
                                  .doppler = 1,
                                  .distance = INFINITY,
                                  .position = index,
                                  .unheard = listeners->hearing_count > 0};
    struct bearing loudest = {0};
    float total = 0;

    for (uint32_t i = 0; i < listeners->hearing_count; i++) {
        const struct listener *listener = &listeners->all[listeners->hearing[i]];
        struct path path = path_to(play, listeners->hearing[i], index, source->positions[index]);
        struct bearing bearing = path.bearing;
        float cone = cone_gain(&attenuation->cone, &bearing, source);
        float gain = listener->weight * cone * path.gain;
        if (gain > placement.gain ||
            (placement.gain == 0 && bearing.distance < placement.distance)) {
            loudest = bearing;
            placement.cone = cone;
            placement.lowpass = path.lowpass;
            placement.weight = listener->weight;
            placement.listener = listeners->hearing[i];
        }
        placement.gain = MAX(placement.gain, gain);
        placement.unheard &= path.unheard;
        placement.distance = MIN(placement.distance, bearing.distance);

        float pull = gain * MIN(bearing.distance / attenuation->min, 1);
        placement.panning.right += pull * vec3_dot(bearing.direction, listener->right);
        placement.panning.ahead += pull * vec3_dot(bearing.direction, listener->forward);
        total += gain;
    }

    if (loudest.listener)
        colour(&placement, play, &loudest, source);
    float scale = total > 0 ? (1 - placement.panning.spread) / total : 0;
    placement.panning.right *= scale;
    placement.panning.ahead *= scale;
    placement.margin = loudest.listener ? placement.distance - attenuation->max : -1;
    return placement;
}

struct placement placement_blend(const struct placement *from, struct placement to, float share)
{
    to.panning.right = lerpf(from->panning.right, to.panning.right, share);
    to.panning.ahead = lerpf(from->panning.ahead, to.panning.ahead, share);
    to.panning.spread = lerpf(from->panning.spread, to.panning.spread, share);
    to.gain = lerpf(from->gain, to.gain, share);
    to.lowpass = from->lowpass * powf(to.lowpass / from->lowpass, share);
    to.doppler = lerpf(from->doppler, to.doppler, share);
    return to;
}

static struct placement place_at_loudest(struct play *play, const struct source *source)
{
    struct handover *handover = &play->handover;
    uint32_t chosen = MIN(handover->position, source->position_count - 1), loudest = chosen;
    struct placement best = place(play, source, chosen);
    float margin = best.margin;
    for (uint32_t i = 0; i < source->position_count; i++) {
        if (i == chosen)
            continue;
        struct placement other = place(play, source, i);
        margin = MIN(margin, other.margin);
        if (other.gain > best.gain || (other.gain == best.gain && other.distance < best.distance)) {
            best = other;
            loudest = i;
        }
    }
    best.margin = margin;

    double now = play_now(play), length = engine_frames(play->engine, HANDOVER_SECONDS);
    if (play->paused) {
        handover->end = 0;
    } else if (loudest != handover->position && handover->begun && now > play->started_at) {
        handover->from = handover->at;
        handover->end = now + length;
    }
    handover->begun = true;
    handover->position = loudest;
    if (now < handover->end)
        best = placement_blend(&handover->from, best, 1 - (handover->end - now) / length);
    return handover->at = best;
}

struct placement placement_of(struct play *play, uint32_t copy)
{
    struct source source = source_of(play);
    if (play->event->environmental)
        return weather_placement(play);
    if (!play->event->spatial || source.position_count == 0)
        return placement_nowhere;
    if (play->event->multi_position == MULTI_POSITION_DECORRELATED)
        return place(play, &source, MIN(copy, source.position_count - 1));
    if (source.position_count == 1 && !play->handover.begun)
        return place(play, &source, 0);
    return place_at_loudest(play, &source);
}

uint32_t placement_copies(const struct play *play)
{
    const struct event_def *event = play->event;
    if (!event->spatial || event->environmental ||
        event->multi_position != MULTI_POSITION_DECORRELATED)
        return 1;
    uint32_t count = source_of(play).position_count;
    return MAX(count, 1);
}
