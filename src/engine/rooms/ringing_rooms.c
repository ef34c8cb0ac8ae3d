#include "engine/rooms/ringing_rooms.h"

#include <float.h>

#include "engine/rooms/arrival.h"
#include "engine/rooms/listener_search.h"

/* A room must be beaten by 3 dB, so that two near equals do not keep swapping. */
#define HYSTERESIS 1.41f
/* A room is let go once its reverb would arrive fainter than this. */
#define INAUDIBLE 1e-7f
/* A tail has no one position, so it fades as if it came from this far behind the last portal. */
#define TAIL_DEPTH_METRES 4.0f
/* The input is boosted by as much as the tail fades, so that has a bound. */
#define LEAST_DISTANCE_GAIN 0.01f
/* A room's reverb comes wholly from the side of the last portal once that is this far away. */
#define NARROWING_METRES 2.0f

void ringing_rooms_init(struct ringing_rooms *ringing, struct routes *routes)
{
    ringing->routes = routes;
    for (struct ringing_room *room = ringing->all; room < ringing->all + MAX_REVERBS; room++) {
        room->zone = NO_ID;
        source_init(&room->source, NULL);
        room->source.attenuation = &ringing->attenuation;
        room->source.is_real = true;
    }
}

static bool has_reverb(const struct model *model, uint32_t zone)
{
    return map_knows_zone(model, zone) && map_zone(model, zone)->preset.wet > 0;
}

/* Choosing */

/* A room that rings, or might. */
struct room_candidate {
    uint32_t zone;
    struct ringing_room *room; /* This is NULL unless the room rings already. */
    float route_gain;
    float send;           /* This is the most that any voice sends to the room now. */
    float loudest_inside; /* The play at `point` sends this much, or else this is 0. */
    struct vec3 point;
    float distance_gain; /* No play in the room keeps more than this over its distance. */
};

struct room_choice {
    const struct model *model;
    uint32_t listener_zone;
    struct room_candidate all[2 * MAX_REVERBS + 1];
    uint32_t count, capacity;
};

static float importance(const struct room_choice *choice, const struct room_candidate *candidate)
{
    if (candidate->zone == choice->listener_zone)
        return INFINITY;
    float level = MAX(candidate->send, candidate->room ? candidate->room->level : 0);
    /* A door may open again, so a room behind one that lets nothing through still counts. */
    return level * MAX(candidate->route_gain, SILENCE_GAIN) *
           map_zone(choice->model, candidate->zone)->preset.wet *
           (candidate->room ? HYSTERESIS : 1);
}

/* Returns the room's candidate. A new one takes the place of a weaker newcomer if need be, or else
 * this returns NULL. */
static struct room_candidate *enter(struct room_choice *choice, struct room_candidate newcomer)
{
    struct room_candidate *weakest = NULL;
    for (struct room_candidate *each = choice->all; each < choice->all + choice->count; each++) {
        if (each->zone == newcomer.zone)
            return each;
    }
    if (choice->count < choice->capacity) {
        weakest = &choice->all[choice->count++];
    } else {
        float least = importance(choice, &newcomer);
        for (struct room_candidate *each = choice->all; each < choice->all + choice->count;
             each++) {
            if (each->room || importance(choice, each) >= least)
                continue;
            weakest = each;
            least = importance(choice, each);
        }
    }
    if (weakest)
        *weakest = newcomer;
    return weakest;
}

static void enter_ringing_rooms(struct room_choice *choice, struct ringing_rooms *ringing)
{
    for (struct ringing_room *room = ringing->all; room < ringing->all + MAX_REVERBS; room++) {
        if (has_reverb(choice->model, room->zone))
            choice->all[choice->count++] = (struct room_candidate){
                room->zone, room, room->route_gain, .point = room->source.position};
    }
}

/* Returns the most that any voice sends to the listener's room. */
static float enter_rooms_of_voices(struct room_choice *choice, const struct voices *voices)
{
    float arriving = 0;
    LIST_EACH(struct voice, voice, &voices->all, link) {
        const struct room_send_params *sends = &voice->params.rooms;
        float of_bus = mixer_bus_gain_to_master(voice_bus(voice)), level = sends->to_own * of_bus;
        arriving = MAX(arriving, sends->to_listener * of_bus);
        if (level == 0 || !has_reverb(choice->model, sends->room))
            continue;
        struct room_candidate *candidate =
            enter(choice, (struct room_candidate){sends->room, .send = level,
                                                  .route_gain = sends->route_gain});
        if (!candidate)
            continue;
        candidate->distance_gain = MAX(candidate->distance_gain, sends->distance_gain);
        if (level > candidate->loudest_inside) {
            candidate->send = candidate->loudest_inside = level;
            candidate->point = sends->point;
        }
    }
    return arriving;
}

/* Moves the most important candidates to the front, and drops the rest. */
static void keep_most_important(struct room_choice *choice, uint32_t most)
{
    for (uint32_t i = 0; i < choice->count; i++) {
        struct room_candidate *best = &choice->all[i];
        for (struct room_candidate *each = best + 1; each < choice->all + choice->count; each++)
            best = importance(choice, each) > importance(choice, best) ? each : best;
        struct room_candidate chosen = *best;
        *best = choice->all[i];
        choice->all[i] = chosen;
        if (i == most || importance(choice, &chosen) < INAUDIBLE)
            choice->count = i;
    }
}

static void free_room(struct ringing_rooms *ringing, struct ringing_room *room)
{
    routes_drop_all(ringing->routes, &room->source);
    room->zone = NO_ID;
    room->level = room->extra_reach = 0;
}

/* A room fills with the power that it is sent, as fast as it empties. An impulse may be as loud at
 * its end as at its start, so it is taken to last longer. */
static void follow_level(const struct rooms *rooms, struct ringing_room *room, float send)
{
    const struct preset_def *preset = &map_zone(rooms->model, room->zone)->preset;
    float seconds = (float)rooms->clock->block / (float)rooms->clock->rate;
    float decay = preset->impulse ? 2 * preset->decay : preset->decay;
    float kept = powf(1e-6f, seconds / decay);
    room->level = sqrtf(lerpf(send * send, room->level * room->level, kept));
}

static void assign_entries(struct ringing_rooms *ringing, struct room_choice *choice)
{
    struct room_candidate *end = choice->all + choice->count;
    for (struct ringing_room *room = ringing->all; room < ringing->all + MAX_REVERBS; room++) {
        if (room->zone == NO_ID)
            continue;
        bool is_chosen = false;
        for (const struct room_candidate *chosen = choice->all; chosen < end; chosen++)
            is_chosen |= chosen->room == room;
        if (!is_chosen)
            free_room(ringing, room);
    }
    struct ringing_room *vacant = ringing->all;
    for (struct room_candidate *chosen = choice->all; chosen < end; chosen++) {
        while (!chosen->room && vacant->zone != NO_ID)
            vacant++;
        chosen->room = chosen->room ? chosen->room : vacant;
        chosen->room->zone = chosen->zone;
        follow_level(ringing->routes->rooms, chosen->room, chosen->send);
        chosen->room->source.position = chosen->point;
    }
}

/* Following */

/* A tail must lose no more than its plays did, or it would swell past them as the listener nears.
 */
static float tail_gain(const struct rooms *rooms, const struct room_candidate *chosen, float metres)
{
    struct ringing_room *room = chosen->room;
    float usual = powf(TAIL_DEPTH_METRES / (TAIL_DEPTH_METRES + metres),
                       rooms->model->acoustics.reverb_rolloff);
    room->extra_reach = MAX(room->extra_reach, MAX(chosen->distance_gain / usual, 1));
    return clampf(usual * room->extra_reach, LEAST_DISTANCE_GAIN, 1);
}

static struct room_path follow_route(struct ringing_rooms *ringing,
                                     const struct room_candidate *chosen)
{
    struct ringing_room *room = chosen->room;
    struct rooms *rooms = ringing->routes->rooms;
    const struct listener *listener = &rooms->listeners->all[ringing->listener];
    struct source_point point = {room->source.position, room->zone, 0};
    struct source_route *route =
        route_of(ringing->routes, &room->source, false, point, ringing->listener);
    const struct arrival *arrival = route_arrival_now(rooms, route, &(struct source_status){0});

    float metres = vec3_distance(route_last_point(&route->route), route->route.listener.point) /
                   rooms->model->settings.units_per_meter;
    struct vec3 way = vec3_scale(arrival->direction, MIN(metres / NARROWING_METRES, 1));
    return (struct room_path){arrival->route_gain, arrival->lowpass,
                              tail_gain(rooms, chosen, metres), listener_direction(listener, way)};
}

static struct room_request request_room(struct ringing_rooms *ringing,
                                        const struct room_candidate *chosen, uint32_t listener_zone)
{
    struct ringing_room *room = chosen->room;
    const struct model *model = ringing->routes->rooms->model;
    const struct preset_def *preset = &map_zone(model, room->zone)->preset;
    struct room_request request = {room->zone,
                                   {preset->wet, preset->decay, preset->absorption[BAND_LOW],
                                    preset->absorption[BAND_MID], preset->absorption[BAND_HIGH],
                                    model->acoustics.absorption_tilt, preset->impulse},
                                   room_path_within};
    if (room->zone == listener_zone)
        routes_drop_all(ringing->routes, &room->source);
    else
        request.path = follow_route(ringing, chosen);
    room->route_gain = request.path.gain;
    return request;
}

/* Returns where the lowest-numbered listener is. */
static struct map_position follow_listener(struct ringing_rooms *ringing)
{
    struct rooms *rooms = ringing->routes->rooms;
    uint32_t number = rooms->listeners->active[0];
    for (uint32_t i = 0; number != ringing->listener && i < MAX_REVERBS; i++)
        routes_drop_all(ringing->routes, &ringing->all[i].source);
    ringing->listener = number;
    ringing->attenuation =
        (struct attenuation){.min = rooms->model->settings.units_per_meter, .max = FLT_MAX};
    return listener_search_of(rooms, number)->zones.now;
}

static void choose_rooms(struct room_choice *choice, struct ringing_rooms *ringing,
                         const struct voices *voices)
{
    uint32_t most = choice->model->acoustics.max_reverbs;
    struct map_position listener = follow_listener(ringing);
    choice->listener_zone = listener.zone;
    enter_ringing_rooms(choice, ringing);
    choice->capacity = choice->count + most + 1;
    struct room_candidate *of_listener =
        has_reverb(choice->model, listener.zone)
            ? enter(choice, (struct room_candidate){.zone = listener.zone})
            : NULL;
    float arriving = enter_rooms_of_voices(choice, voices);
    if (of_listener) {
        of_listener->send = MAX(of_listener->send, arriving);
        of_listener->point = of_listener->loudest_inside > 0 ? of_listener->point : listener.point;
    }
    keep_most_important(choice, most);
}

struct room_requests ringing_rooms_update(struct ringing_rooms *ringing,
                                          const struct voices *voices)
{
    const struct rooms *rooms = ringing->routes->rooms;
    struct room_choice choice;
    choice.model = rooms->model;
    choice.listener_zone = NO_ROOM;
    choice.count = 0;
    if (rooms->map->has_reverb && rooms->listeners->active_count > 0)
        choose_rooms(&choice, ringing, voices);
    assign_entries(ringing, &choice);
    for (uint32_t i = 0; i < choice.count; i++)
        ringing->requests[i] = request_room(ringing, &choice.all[i], choice.listener_zone);
    return (struct room_requests){ringing->requests, choice.count, choice.listener_zone};
}
