/* Keeps the ways out, and what comes in by them, up to date with the lowest-numbered listener. */
#include "engine/rooms/weather.h"
#include "engine/state.h"

/* Returns whether they are true ones for where the listener is. */
static bool find_ways_out(struct engine *engine, const struct vantage *vantage)
{
    struct rooms *rooms = engine->rooms;
    if (rooms->ways_version != vantage->version)
        exit_routes_find(&rooms->ways_out, &vantage->surveys[vantage->ready].search);
    rooms->ways_version = vantage->version;
    return vantage->version != 0 &&
           exit_routes_track_listener(&rooms->ways_out, engine->model, rooms->doorways.doors,
                                      &vantage->zone_history);
}

static void look_out(struct engine *engine, struct vantage *vantage, struct ear ear)
{
    struct rooms *rooms = engine->rooms;
    uint32_t zone = vantage->zone_history.now.zone;
    if (zone == OUTSIDE) {
        exit_routes_from_outside(&rooms->ways_out, vantage->zone_history.now);
        rooms->ways_version = vantage->version;
        environmental_mix_outdoors(&rooms->outlook);
        return;
    }
    if (!find_ways_out(engine, vantage) && map_joins(engine->model, zone, OUTSIDE) &&
        (vantage->version == 0 || vantage->surveys[vantage->ready].search.origin.zone != zone) &&
        vantage_hurry(engine, vantage))
        find_ways_out(engine, vantage);
    environmental_mix_indoors(&rooms->outlook, &rooms->ways_out, engine->model,
                              rooms->doorways.doors, ear);
}

const struct environmental_mix *weather_outlook(struct engine *engine)
{
    struct rooms *rooms = engine->rooms;
    uint32_t listener = engine->listeners.hearing[0];
    if (!map_has_zones(engine->model)) {
        environmental_mix_outdoors(&rooms->outlook);
        return &rooms->outlook;
    }
    struct vantage *vantage = vantage_of(engine, listener);
    if (rooms->ways_version != vantage->version || vantage->version == 0 ||
        MAX(engine->listeners.changed, rooms->changed) > rooms->outlook_seen)
        look_out(engine, vantage, engine->listeners.all[listener].ear);
    rooms->outlook_seen = engine->stamp;
    return &rooms->outlook;
}
