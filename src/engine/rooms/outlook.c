/* Keeps the ways out, and what comes in by them, up to date with the lowest-numbered listener. */
#include "engine/rooms/weather.h"
#include "engine/state.h"

/* Returns whether they are true ones for where the listener is. */
static bool find_ways_out(struct engine *engine, const struct vantage *vantage)
{
    struct rooms *rooms = engine->rooms;
    if (rooms->ways_version != vantage->version)
        ways_out_find(&rooms->ways_out, &vantage->surveys[vantage->ready].search);
    rooms->ways_version = vantage->version;
    return vantage->version != 0 && ways_out_follow(&rooms->ways_out, engine->model,
                                                    rooms->doorways.doors, &vantage->footprints);
}

static void look_out(struct engine *engine, struct vantage *vantage, struct ear ear)
{
    struct rooms *rooms = engine->rooms;
    uint32_t zone = vantage->footprints.now.zone;
    if (zone == OUTSIDE) {
        ways_out_from_outside(&rooms->ways_out, vantage->footprints.now);
        rooms->ways_version = vantage->version;
        outlook_outdoors(&rooms->outlook);
        return;
    }
    if (!find_ways_out(engine, vantage) && map_joins(engine->model, zone, OUTSIDE) &&
        (vantage->version == 0 || vantage->surveys[vantage->ready].search.origin.zone != zone) &&
        vantage_hurry(engine, vantage))
        find_ways_out(engine, vantage);
    outlook_indoors(&rooms->outlook, &rooms->ways_out, engine->model, rooms->doorways.doors, ear);
}

const struct outlook *weather_outlook(struct engine *engine)
{
    struct rooms *rooms = engine->rooms;
    uint32_t listener = engine->listeners.hearing[0];
    if (!map_has_zones(engine->model)) {
        outlook_outdoors(&rooms->outlook);
        return &rooms->outlook;
    }
    struct vantage *vantage = vantage_of(engine, listener);
    if (rooms->ways_version != vantage->version || vantage->version == 0 ||
        MAX(engine->listeners.changed, rooms->changed) > rooms->outlook_seen)
        look_out(engine, vantage, engine->listeners.all[listener].ear);
    rooms->outlook_seen = engine->stamp;
    return &rooms->outlook;
}
