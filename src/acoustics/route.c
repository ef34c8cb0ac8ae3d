#include "acoustics/route.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"

#define TOO_LONG_LOSS_DB 1000.0f
#define MIN_GAIN 1e-10f
#define TIE_BREAK 1e-3f

void route_begin(struct route *route, enum route_kind kind, struct map_position source,
                 struct map_position listener)
{
    route->kind = kind;
    route->source = source;
    route->listener = listener;
    route->length = vec3_distance(source.point, listener.point);
    route->turn = 0;
    route->unsettled = 0;
    route->count = 0;
}

void route_add(struct route *route, uint32_t portal, struct vec3 point)
{
    route->unsettled |= UINT64_C(1) << route->count;
    route->crossings[route->count++] = (struct crossing){portal, point};
}

void route_copy(struct route *to, const struct route *from)
{
    memcpy(to, from, offsetof(struct route, crossings) + from->count * sizeof(struct crossing));
}

bool route_same_portals(const struct route *a, const struct route *b)
{
    if (a->kind != b->kind || a->count != b->count)
        return false;
    for (uint32_t i = 0; i < a->count; i++) {
        if (a->crossings[i].portal != b->crossings[i].portal)
            return false;
    }
    return true;
}

bool route_takes(const struct route *route, uint32_t portal)
{
    for (uint32_t i = 0; i < route->count; i++) {
        if (route->crossings[i].portal == portal)
            return true;
    }
    return false;
}

float distance_cost(const struct attenuation *attenuation, float length)
{
    float gain = attenuation_gain(attenuation, length);
    /* A curve may rise with distance, but that is no reason for a detour. */
    const struct curve *curve = &attenuation->volume;
    for (uint32_t i = curve->count; i-- > 0 && curve->points[i].x > length;) {
        gain = fmaxf(gain, attenuation_gain(attenuation, curve->points[i].x));
        if (curve->bends && i > 0 && curve->bends->segments[i - 1].peak > length)
            gain = fmaxf(gain, attenuation_gain(attenuation, curve->bends->segments[i - 1].peak));
    }
    return gain > MIN_GAIN ? attenuation->min / gain + TIE_BREAK * length
                           : (attenuation->min + length) / MIN_GAIN;
}

float route_cost(const struct route *route, const struct portal_state *portal_states,
                 const struct attenuation *attenuation)
{
    float cost =
        route->kind == ROUTE_TOO_LONG ? INFINITY : distance_cost(attenuation, route->length);
    for (uint32_t i = 0; i < route->count; i++)
        cost *= portal_states[route->crossings[i].portal].cost_factor;
    return cost;
}

struct muffling route_muffling(const struct route *route, const struct model *model,
                               const struct portal_state *portal_states, struct ear ear)
{
    struct muffling muffling = {0, LOWPASS_OFF};
    if (route->kind == ROUTE_THROUGH_WALL || route->kind == ROUTE_TOO_LONG)
        muffling.loss =
            route->kind == ROUTE_TOO_LONG ? TOO_LONG_LOSS_DB : model->acoustics.wall_loss;
    if (route->turn > 0 && route->kind != ROUTE_EXIT)
        muffling.cutoff *= exp2f(route->turn * (float)(-2 / PI));
    for (uint32_t i = 0; i < route->count; i++) {
        const struct portal_state *state = &portal_states[route->crossings[i].portal];
        muffling.loss += state->loss;
        muffling.cutoff = MIN(muffling.cutoff, state->cutoff);
    }
    if (ear.pressed && route_takes(route, ear.portal)) {
        muffling.loss -= ear.db;
        muffling.cutoff *= exp2f(model->acoustics.ear_octaves);
    }
    return muffling;
}

/* Returns the direction along the route from one end, past each crossing that is within `near`. */
static struct vec3 direction_along(const struct route *route, bool from_source, float near)
{
    struct vec3 eye = from_source ? route->source.point : route->listener.point, direction = {0};
    struct vec3 end = from_source ? route->listener.point : route->source.point;
    float rest = 1;
    for (uint32_t i = 0; i <= route->count && rest > 0; i++) {
        bool is_end = i == route->count;
        struct vec3 offset = vec3_sub(
            is_end ? end : route->crossings[from_source ? i : route->count - 1 - i].point, eye);
        float distance = vec3_length(offset);
        float share = !is_end && distance < near ? rest * distance / near : rest;
        if (distance > 1e-12f)
            direction = vec3_add(direction, vec3_scale(offset, share / distance));
        rest -= share;
    }
    return direction;
}

struct vec3 route_arrival(const struct route *route, float near)
{
    return direction_along(route, false, near);
}

struct vec3 route_departure(const struct route *route, float near)
{
    return vec3_scale(direction_along(route, true, near), -1);
}
