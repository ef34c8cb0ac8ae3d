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
struct contender {
    uint32_t zone;
    struct ringing_room *room; /* This is NULL unless the room rings already. */
    float route_gain;
    float send;        /* This is the most that any voice sends to the room now. */
    float loudest_own; /* The play at `point` sends this much, or else this is 0. */
    struct vec3 point;
};

struct contest {
    const struct model *model;
    uint32_t listener_zone;
    struct contender all[2 * MAX_REVERBS + 1];
    uint32_t count, capacity;
};

static float importance(const struct contest *contest, const struct contender *contender)
{
    if (contender->zone == contest->listener_zone)
        return INFINITY;
    float level = MAX(contender->send, contender->room ? contender->room->level : 0);
    /* A door may open again, so a room behind one that lets nothing through still counts. */
    return level * MAX(contender->route_gain, SILENCE_GAIN) *
           map_zone(contest->model, contender->zone)->preset.wet *
           (contender->room ? HYSTERESIS : 1);
}

/* Returns the room's contender. A new one takes the place of a weaker newcomer if need be, or else
 * this returns NULL. */
static struct contender *enter(struct contest *contest, struct contender newcomer)
{
    struct contender *weakest = NULL;
    for (struct contender *each = contest->all; each < contest->all + contest->count; each++) {
        if (each->zone == newcomer.zone)
            return each;
    }
    if (contest->count < contest->capacity) {
        weakest = &contest->all[contest->count++];
    } else {
        float least = importance(contest, &newcomer);
        for (struct contender *each = contest->all; each < contest->all + contest->count; each++) {
            if (!each->room && importance(contest, each) < least)
                least = importance(contest, weakest = each);
        }
    }
    if (weakest)
        *weakest = newcomer;
    return weakest;
}

static void enter_ringing_rooms(struct contest *contest, struct ringing_rooms *ringing)
{
    for (struct ringing_room *room = ringing->all; room < ringing->all + MAX_REVERBS; room++) {
        if (has_reverb(contest->model, room->zone))
            contest->all[contest->count++] = (struct contender){room->zone, room, room->route_gain,
                                                                .point = room->source.position};
    }
}

/* Returns the most that any voice sends to the listener's room. */
static float enter_rooms_of_voices(struct contest *contest, const struct voices *voices)
{
    float arriving = 0;
    LIST_EACH(struct voice, voice, &voices->all, link) {
        const struct room_send_params *sends = &voice->params.rooms;
        float of_bus = mixer_bus_gain_to_master(voice_bus(voice)), level = sends->to_own * of_bus;
        arriving = MAX(arriving, sends->to_listener * of_bus);
        if (level == 0 || !has_reverb(contest->model, sends->room))
            continue;
        struct contender *contender =
            enter(contest,
                  (struct contender){sends->room, .send = level, .route_gain = sends->route_gain});
        if (contender && level > contender->loudest_own) {
            contender->send = contender->loudest_own = level;
            contender->point = sends->point;
        }
    }
    return arriving;
}

/* Moves the most important contenders to the front, and drops the rest. */
static void keep_winners(struct contest *contest, uint32_t most)
{
    for (uint32_t i = 0; i < contest->count; i++) {
        struct contender *best = &contest->all[i];
        for (struct contender *each = best + 1; each < contest->all + contest->count; each++)
            best = importance(contest, each) > importance(contest, best) ? each : best;
        struct contender winner = *best;
        *best = contest->all[i];
        contest->all[i] = winner;
        if (i == most || importance(contest, &winner) < INAUDIBLE)
            contest->count = i;
    }
}

static void free_room(struct ringing_rooms *ringing, struct ringing_room *room)
{
    routes_drop_all(ringing->routes, &room->source);
    room->zone = NO_ID;
    room->level = 0;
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

static void seat_winners(struct ringing_rooms *ringing, struct contest *contest)
{
    struct contender *end = contest->all + contest->count;
    for (struct ringing_room *room = ringing->all; room < ringing->all + MAX_REVERBS; room++) {
        bool has_won = false;
        for (const struct contender *winner = contest->all; winner < end; winner++)
            has_won |= winner->room == room;
        if (!has_won)
            free_room(ringing, room);
    }
    struct ringing_room *vacant = ringing->all;
    for (struct contender *winner = contest->all; winner < end; winner++) {
        while (!winner->room && vacant->zone != NO_ID)
            vacant++;
        winner->room = winner->room ? winner->room : vacant;
        winner->room->zone = winner->zone;
        follow_level(ringing->routes->rooms, winner->room, winner->send);
        winner->room->source.position = winner->point;
    }
}

/* Following */

static struct room_path follow_route(struct ringing_rooms *ringing, struct ringing_room *room)
{
    struct rooms *rooms = ringing->routes->rooms;
    const struct listener *listener = &rooms->listeners->all[ringing->listener];
    struct source_point point = {room->source.position, room->zone, 0};
    struct source_route *route =
        route_of(ringing->routes, &room->source, false, point, ringing->listener);
    const struct arrival *arrival = route_arrival_now(rooms, route, &(struct source_status){0});

    float metres = vec3_distance(route_last_point(&route->route), route->route.listener.point) /
                   rooms->model->settings.units_per_meter;
    struct vec3 way = vec3_scale(arrival->direction, MIN(metres / NARROWING_METRES, 1));
    float distance_gain = powf(TAIL_DEPTH_METRES / (TAIL_DEPTH_METRES + metres),
                               rooms->model->acoustics.reverb_rolloff);
    return (struct room_path){arrival->route_gain, arrival->lowpass,
                              MAX(distance_gain, LEAST_DISTANCE_GAIN),
                              listener_direction(listener, way)};
}

static struct room_request request_room(struct ringing_rooms *ringing, struct ringing_room *room,
                                        uint32_t listener_zone)
{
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
        request.path = follow_route(ringing, room);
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

static void hold_contest(struct contest *contest, struct ringing_rooms *ringing,
                         const struct voices *voices)
{
    uint32_t most = contest->model->acoustics.max_reverbs;
    struct map_position listener = follow_listener(ringing);
    contest->listener_zone = listener.zone;
    enter_ringing_rooms(contest, ringing);
    contest->capacity = contest->count + most + 1;
    struct contender *own = has_reverb(contest->model, listener.zone)
                                ? enter(contest, (struct contender){.zone = listener.zone})
                                : NULL;
    float arriving = enter_rooms_of_voices(contest, voices);
    if (own) {
        own->send = MAX(own->send, arriving);
        own->point = own->loudest_own > 0 ? own->point : listener.point;
    }
    keep_winners(contest, most);
}

struct room_requests ringing_rooms_update(struct ringing_rooms *ringing,
                                          const struct voices *voices)
{
    const struct rooms *rooms = ringing->routes->rooms;
    struct contest contest;
    contest.model = rooms->model;
    contest.listener_zone = NO_ROOM;
    contest.count = 0;
    if (rooms->map->has_reverb && rooms->listeners->active_count > 0)
        hold_contest(&contest, ringing, voices);
    seat_winners(ringing, &contest);
    for (uint32_t i = 0; i < contest.count; i++)
        ringing->requests[i] = request_room(ringing, contest.all[i].room, contest.listener_zone);
    return (struct room_requests){ringing->requests, contest.count, contest.listener_zone};
}
