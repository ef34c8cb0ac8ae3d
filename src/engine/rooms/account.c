#include "engine/rooms/account.h"

#include "engine/space/source.h"
#include "engine/state.h"

const struct route *account_route(struct play *play, const struct placement *placement)
{
    struct engine *engine = play->engine;
    if (!placement->panning.spatial || !map_has_zones(engine->model) ||
        engine->listeners.hearing_count == 0)
        return NULL;
    if (play->event->environmental)
        return weather_outlook(engine)->best;
    struct vec3 source = source_of(play).positions[placement->position];
    return &trail_of(play, placement->position, placement->listener, source)->route;
}

static float take(struct voicing *voicing, float db, enum cause cause, uint32_t source)
{
    float gain = gain_from_db(-db);
    voicing_scale(voicing, gain, cause, source);
    return gain;
}

float account_losses(struct play *play, const struct placement *placement, struct voicing *voicing)
{
    struct engine *engine = play->engine;
    const struct route *route = account_route(play, placement);
    struct ear ear = engine->listeners.all[placement->listener].ear;
    float gain = 1;
    if (play->event->environmental && engine->listeners.hearing_count > 0)
        gain *= take(voicing, weather_outlook(engine)->muffle, CAUSE_INDOORS, NO_ID);
    if (!route)
        return gain;
    if (route->kind == ROUTE_THROUGH_WALL)
        gain *= take(voicing, engine->model->acoustics.wall_loss, CAUSE_WALL, route->source.zone);
    for (uint32_t i = 0; i < route->count; i++) {
        uint32_t portal = route->crossings[i].portal;
        gain *= take(voicing, engine->rooms->doorways.doors[portal].loss, CAUSE_PORTAL, portal);
    }
    if (ear.pressed && route_takes(route, ear.portal))
        gain *= take(voicing, -ear.db, CAUSE_EAR, ear.portal);
    return gain;
}
