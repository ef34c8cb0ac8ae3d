#include "engine/space/placement.h"

#include "engine/rooms/arrival.h"

#define SPEED_OF_SOUND 343.0f /* The speed is in metres a second. */
#define FASTEST_MACH 0.9f
/* A source glides for this long when another of its positions becomes the loudest. */
#define POSITION_GLIDE_SECONDS 0.1
/* The nearest point of a line has leapt if it has moved this much further than its listener. */
#define LEAP_METRES 0.05f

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
    if (attenuation->lowpass.count) {
        placement->rooms.own_lowpass = curve_at(&attenuation->lowpass, bearing->distance);
        placement->lowpass = fminf(placement->lowpass, placement->rooms.own_lowpass);
    }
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
    float send_gain, route_gain; /* These are as in struct arrival. */
    uint32_t zone;               /* The route starts in this zone. */
    bool is_unheard;
};

static struct path path_to(struct space *space, struct source *source,
                           const struct source_status *status, uint32_t listener,
                           struct source_point point)
{
    const struct attenuation *attenuation = source->event->attenuation;
    struct path path = {bearing_to(&space->listeners.all[listener], point.position),
                        .lowpass = LOWPASS_OFF};
    if (!map_has_zones(space->rooms.model)) {
        /* Routes from an earlier map must go, or the next map would blend from them. */
        if (!list_is_empty(&source->routes))
            routes_drop_all(&space->routes, source);
        path.gain = attenuation_gain(attenuation, path.bearing.distance);
        return path;
    }
    if (path.bearing.distance >= attenuation->max) {
        /* No route is shorter than the straight line. */
        route_drop(&space->routes, source, point.key, listener);
        path.is_unheard = true;
        return path;
    }
    struct source_route *route = route_of(&space->routes, source, status->is_new, point, listener);
    const struct arrival *arrival = route_arrival_now(&space->rooms, route, status);
    return (struct path){
        {path.bearing.listener, arrival->direction, arrival->departure, arrival->distance},
        arrival->gain,
        arrival->lowpass,
        arrival->send_gain,
        arrival->route_gain,
        route->route.source.zone,
        arrival->is_unheard,
    };
}

/* Rooms are heard by the lowest-numbered listener, so the send to a play's own goes by that one. */
static void add_room_sends(struct room_send_params *rooms, const struct path *path,
                           struct vec3 position, bool is_lowest_listener)
{
    float gain = path->bearing.listener->weight * path->send_gain;
    rooms->to_listener = MAX(rooms->to_listener, gain * path->route_gain);
    if (!is_lowest_listener)
        return;
    rooms->to_own = gain;
    rooms->room = path->zone;
    rooms->distance_gain = path->send_gain;
    rooms->route_gain = path->route_gain;
    rooms->point = position;
}

/* A head hears from one direction, which shrinks as the speakers' does. */
static struct pan_direction head_direction(const struct bearing *bearing,
                                           const struct attenuation *attenuation, float spread)
{
    float length = (1 - spread) * MIN(bearing->distance / attenuation->min, 1);
    return listener_direction(bearing->listener, vec3_scale(bearing->direction, length));
}

/* The level is the loudest listener's, and the direction is a mean that is weighted by level. */
static struct placement place_position(struct space *space, struct source *source,
                                       const struct source_status *status, const struct pose *pose,
                                       uint32_t index, uint32_t key)
{
    const struct listeners *listeners = &space->listeners;
    const struct attenuation *attenuation = source->event->attenuation;
    struct placement placement = {.panning.is_spatial = true,
                                  .cone = 1,
                                  .lowpass = LOWPASS_OFF,
                                  .doppler = 1,
                                  .distance = INFINITY,
                                  .rooms.own_lowpass = LOWPASS_OFF,
                                  .from = {pose->positions[index], pose->zone, key},
                                  .is_unheard = listeners->active_count > 0};
    struct pan_direction *direction = &placement.panning.direction;
    struct bearing loudest = {0};
    float total = 0;
    for (uint32_t i = 0; i < listeners->active_count; i++) {
        uint32_t number = listeners->active[i];
        const struct listener *listener = &listeners->all[number];
        struct source_point point = {pose_point(pose, index, listener->vectors[VECTOR_POSITION]),
                                     pose->zone, key};
        struct path path = path_to(space, source, status, number, point);
        if (path.send_gain > 0)
            add_room_sends(&placement.rooms, &path, point.position, i == 0);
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
            placement.from = point;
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
    uint32_t chosen = MIN(source->choice.current.from.key, pose_point_count(pose) - 1);
    struct placement best = place_position(space, source, status, pose, chosen, chosen);
    float past_max = best.past_max;
    for (uint32_t i = 0; i < pose_point_count(pose); i++) {
        if (i == chosen)
            continue;
        struct placement other = place_position(space, source, status, pose, i, i);
        past_max = MIN(past_max, other.past_max);
        if (other.gain > best.gain || (other.gain == best.gain && other.distance < best.distance))
            best = other;
    }
    best.past_max = past_max;
    return best;
}

/* The nearest point of a straight line never moves further than its listener. Both points are
 * taken on the line as it is now, so that a line which moves does not count. */
static bool has_leapt(const struct source *source, const struct pose *pose,
                      const struct placement *target, struct vec3 listener_position)
{
    const struct position_choice *choice = &source->choice;
    if (!pose->is_line)
        return target->from.key != choice->current.from.key;
    return vec3_distance(target->from.position, pose_point(pose, 0, choice->listener_position)) >
           vec3_distance(listener_position, choice->listener_position) +
               LEAP_METRES * source->units_per_meter;
}

static struct placement glide_to_position(struct space *space, struct source *source,
                                          const struct source_status *status,
                                          const struct pose *pose)
{
    struct position_choice *choice = &source->choice;
    struct placement target = loudest_position(space, source, status, pose);
    struct vec3 listener_position = space->listeners.all[target.listener].vectors[VECTOR_POSITION];
    double now = status->now, length = clock_frames(space->clock, POSITION_GLIDE_SECONDS);
    if (status->is_paused) {
        choice->glide_end = 0;
    } else if (choice->is_made && status->has_run &&
               has_leapt(source, pose, &target, listener_position)) {
        choice->from = choice->current;
        choice->glide_end = now + length;
    }
    choice->is_made = true;
    choice->listener_position = listener_position;
    if (now < choice->glide_end)
        target = placement_blend(&choice->from, target, 1 - (choice->glide_end - now) / length);
    return choice->current = target;
}

static struct placement place_without_position(struct space *space, struct source *source,
                                               const struct source_status *status)
{
    const struct event_def *event = source->event;
    struct placement placement =
        event->environmental
            ? environmental_placement(&space->environmental, source, status->is_new)
            : placement_nowhere;
    if (event->in_room && space->rooms.map->has_reverb)
        placement.rooms.to_listener = placement.gain;
    return placement;
}

struct placement source_placement(struct space *space, struct source *source,
                                  const struct source_status *status, uint32_t copy)
{
    const struct event_def *event = source->event;
    struct pose pose = source_pose(source, &space->listeners);
    if (!event_is_positional(event) || pose.position_count == 0)
        return place_without_position(space, source, status);
    if (event->multi_position == MULTI_POSITION_DECORRELATED) {
        uint32_t index = MIN(copy, pose.position_count - 1);
        return place_position(space, source, status, &pose, index, index);
    }
    if (pose.position_count == 1 && !source->choice.is_made)
        return place_position(space, source, status, &pose, 0, 0);
    return glide_to_position(space, source, status, &pose);
}

struct placement source_placement_at(struct space *space, struct source *source,
                                     const struct source_status *status,
                                     const struct source_point *point)
{
    struct pose pose = {&point->position, 1,
                        .facing = source_pose(source, &space->listeners).facing,
                        .zone = point->zone};
    return place_position(space, source, status, &pose, 0, point->key);
}

double placement_travel_seconds(const struct source *source, const struct placement *placement)
{
    const struct attenuation *attenuation = source->attenuation;
    if (!attenuation->travel || !event_is_positional(source->event) ||
        !isfinite(placement->distance))
        return 0;
    return MIN(placement->distance, attenuation->max) / (SPEED_OF_SOUND * source->units_per_meter);
}

uint32_t source_copy_count(const struct space *space, const struct source *source)
{
    const struct event_def *event = source->event;
    if (!event_is_positional(event) || event->multi_position != MULTI_POSITION_DECORRELATED)
        return 1;
    uint32_t count = source_pose(source, &space->listeners).position_count;
    return MAX(count, 1);
}
