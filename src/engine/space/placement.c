#include "engine/space/placement.h"

#include "engine/rooms/arrival.h"

#define SPEED_OF_SOUND 343.0f /* The speed is in metres a second. */
#define FASTEST_MACH 0.9f
/* A source glides for this long when another of its positions becomes the loudest. */
#define POSITION_GLIDE_SECONDS 0.1

static float cone_gain(const struct cone *cone, const struct bearing *bearing,
                       const struct pose *pose)
{
    if (cone->volume == 0)
        return 1;
    float angle = 2 * bearing_cone_angle(bearing, pose);
    if (angle <= cone->inner)
        return 1;
    float share = angle >= cone->outer ? 1 : (angle - cone->inner) / (cone->outer - cone->inner);
    return gain_from_db(fmaxf(cone->volume, SILENCE_DB) * share);
}

/* The cutoff, the spread and Doppler follow the loudest listener alone. */
static void apply_timbre(struct placement *placement, const struct source *source,
                         const struct bearing *bearing, const struct pose *pose)
{
    const struct attenuation *attenuation = source->event->attenuation;
    if (attenuation->lowpass.count)
        placement->lowpass =
            fminf(placement->lowpass, curve_at(&attenuation->lowpass, bearing->distance));
    if (attenuation->spread.count)
        placement->panning.spread = curve_at(&attenuation->spread, bearing->distance);
    float mach = attenuation->doppler * bearing_approach_speed(bearing, pose) /
                 (SPEED_OF_SOUND * source->units_per_meter);
    placement->doppler = 1 / (1 - clampf(mach, -FASTEST_MACH, FASTEST_MACH));
}

/* What one listener gets from one position. */
struct path {
    struct bearing bearing;
    float gain, lowpass;
    bool is_unheard;
};

static struct path path_to(struct space *space, struct source *source,
                           const struct source_status *status, uint32_t listener, uint32_t index,
                           struct vec3 position)
{
    const struct attenuation *attenuation = source->event->attenuation;
    struct path path = {bearing_to(&space->listeners.all[listener], position), 0, LOWPASS_OFF,
                        false};
    if (!map_has_zones(space->rooms.model)) {
        /* Routes from an earlier map must go, or the next map would blend from them. */
        if (!list_is_empty(&source->routes))
            routes_drop_all(&space->routes, source);
        path.gain = attenuation_gain(attenuation, path.bearing.distance);
    } else if (path.bearing.distance >= attenuation->max) {
        /* No route is shorter than the straight line. */
        route_drop(&space->routes, source, index, listener);
        path.is_unheard = true;
    } else {
        struct source_route *route =
            route_of(&space->routes, source, status->is_new, index, listener, position);
        const struct arrival *arrival = route_arrival_now(&space->rooms, route, status);
        path.bearing = (struct bearing){path.bearing.listener, arrival->direction,
                                        arrival->departure, arrival->distance};
        path.gain = arrival->gain;
        path.lowpass = arrival->lowpass;
        path.is_unheard = arrival->is_unheard;
    }
    return path;
}

/* A head hears from one direction, which shrinks as the speakers' does. */
static struct pan_direction head_direction(const struct bearing *bearing,
                                           const struct attenuation *attenuation, float spread)
{
    const struct listener *listener = bearing->listener;
    float length = (1 - spread) * MIN(bearing->distance / attenuation->min, 1);
    struct vec3 way = vec3_scale(bearing->direction, length);
    return (struct pan_direction){vec3_dot(way, listener->right), vec3_dot(way, listener->forward),
                                  vec3_dot(way, listener->up)};
}

/* The level is the loudest listener's, and the direction is a mean that is weighted by level. */
static struct placement place_position(struct space *space, struct source *source,
                                       const struct source_status *status, const struct pose *pose,
                                       uint32_t index)
{
    const struct listeners *listeners = &space->listeners;
    const struct attenuation *attenuation = source->event->attenuation;
    struct placement placement = {.panning.is_spatial = true,
                                  .cone = 1,
                                  .lowpass = LOWPASS_OFF,
                                  .doppler = 1,
                                  .distance = INFINITY,
                                  .position = index,
                                  .is_unheard = listeners->active_count > 0};
    struct pan_direction *direction = &placement.panning.direction;
    struct bearing loudest = {0};
    float total = 0;
    for (uint32_t i = 0; i < listeners->active_count; i++) {
        uint32_t number = listeners->active[i];
        const struct listener *listener = &listeners->all[number];
        struct path path = path_to(space, source, status, number, index, pose->positions[index]);
        struct bearing bearing = path.bearing;
        float cone = cone_gain(&attenuation->cone, &bearing, pose);
        float gain = listener->weight * cone * path.gain;
        if (gain > placement.gain ||
            (placement.gain == 0 && bearing.distance < placement.distance)) {
            loudest = bearing;
            placement.cone = cone;
            placement.lowpass = path.lowpass;
            placement.weight = listener->weight;
            placement.listener = number;
        }
        placement.gain = MAX(placement.gain, gain);
        placement.is_unheard &= path.is_unheard;
        placement.distance = MIN(placement.distance, bearing.distance);

        /* Within `min` the direction shrinks, so that a source passes smoothly through the head. */
        float weight = gain * MIN(bearing.distance / attenuation->min, 1);
        direction->right += weight * vec3_dot(bearing.direction, listener->right);
        direction->ahead += weight * vec3_dot(bearing.direction, listener->forward);
        direction->up += weight * vec3_dot(bearing.direction, listener->up);
        total += gain;
    }
    if (loudest.listener) {
        apply_timbre(&placement, source, &loudest, pose);
        placement.panning.head_direction =
            head_direction(&loudest, attenuation, placement.panning.spread);
    }
    float scale = total > 0 ? (1 - placement.panning.spread) / total : 0;
    direction->right *= scale;
    direction->ahead *= scale;
    direction->up *= scale;
    placement.past_max = loudest.listener ? placement.distance - attenuation->max : -1;
    return placement;
}

/* Of two positions that are alike, the one that is already chosen wins. */
static struct placement loudest_position(struct space *space, struct source *source,
                                         const struct source_status *status,
                                         const struct pose *pose)
{
    uint32_t chosen = MIN(source->choice.index, pose->position_count - 1);
    struct placement best = place_position(space, source, status, pose, chosen);
    float past_max = best.past_max;
    for (uint32_t i = 0; i < pose->position_count; i++) {
        if (i == chosen)
            continue;
        struct placement other = place_position(space, source, status, pose, i);
        past_max = MIN(past_max, other.past_max);
        if (other.gain > best.gain || (other.gain == best.gain && other.distance < best.distance))
            best = other;
    }
    best.past_max = past_max;
    return best;
}

static struct placement glide_to_position(struct position_choice *choice, struct placement target,
                                          const struct source_status *status, double length)
{
    double now = status->now;
    if (status->is_paused) {
        choice->glide_end = 0;
    } else if (target.position != choice->index && choice->is_made && status->has_run) {
        choice->from = choice->current;
        choice->glide_end = now + length;
    }
    choice->is_made = true;
    choice->index = target.position;
    if (now < choice->glide_end)
        target = placement_blend(&choice->from, target, 1 - (choice->glide_end - now) / length);
    return choice->current = target;
}

struct placement source_placement(struct space *space, struct source *source,
                                  const struct source_status *status, uint32_t copy)
{
    const struct event_def *event = source->event;
    if (event->environmental)
        return environmental_placement(&space->environmental, source, status->is_new);
    struct pose pose = source_pose(source, &space->listeners);
    if (!event->spatial || pose.position_count == 0)
        return placement_nowhere;
    if (event->multi_position == MULTI_POSITION_DECORRELATED)
        return place_position(space, source, status, &pose, MIN(copy, pose.position_count - 1));
    if (pose.position_count == 1 && !source->choice.is_made)
        return place_position(space, source, status, &pose, 0);
    return glide_to_position(&source->choice, loudest_position(space, source, status, &pose),
                             status, clock_frames(space->clock, POSITION_GLIDE_SECONDS));
}

uint32_t source_copy_count(const struct space *space, const struct source *source)
{
    const struct event_def *event = source->event;
    if (!event->spatial || event->environmental ||
        event->multi_position != MULTI_POSITION_DECORRELATED)
        return 1;
    uint32_t count = source_pose(source, &space->listeners).position_count;
    return MAX(count, 1);
}
