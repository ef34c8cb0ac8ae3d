#include "acoustics/route.h"

#include <string.h>

#include "base/macros.h"
#include "base/units.h"

#define LOST_DB 1000.0f

void route_begin(struct route *route, enum route_kind kind, struct spot source,
                 struct spot listener)
{
    route->kind = kind;
    route->source = source;
    route->listener = listener;
    route->length = vec3_distance(source.point, listener.point);
    route->turn = 0;
    route->loose = 0;
    route->count = 0;
}

void route_add(struct route *route, uint32_t portal, struct vec3 point)
{
    route->loose |= UINT64_C(1) << route->count;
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

float route_cost(const struct route *route, const struct door *doors)
{
    float cost = route->kind == ROUTE_LOST ? INFINITY : route->length;
    for (uint32_t i = 0; i < route->count; i++)
        cost *= doors[route->crossings[i].portal].toll;
    return cost;
}

struct muffling route_muffling(const struct route *route, const struct model *model,
                               const struct door *doors, struct ear ear)
{
    struct muffling muffling = {0, LOWPASS_OFF};
    if (route->kind == ROUTE_WALLED || route->kind == ROUTE_LOST)
        muffling.loss = route->kind == ROUTE_LOST ? LOST_DB : model->acoustics.wall_loss;
    if (route->turn > 0 && route->kind != ROUTE_WAY_OUT)
        muffling.cutoff *= exp2f(route->turn * (float)(-2 / PI));
    for (uint32_t i = 0; i < route->count; i++) {
        const struct door *door = &doors[route->crossings[i].portal];
        muffling.loss += door->loss;
        muffling.cutoff = MIN(muffling.cutoff, door->cutoff);
    }
    if (ear.pressed && route_takes(route, ear.portal)) {
        muffling.loss -= ear.db;
        muffling.cutoff *= exp2f(model->acoustics.ear_octaves);
    }
    return muffling;
}

static struct vec3 unit(struct vec3 vector, float length)
{
    return vec3_scale(vector, length > 1e-12f ? 1 / length : 0);
}

struct vec3 route_arrival(const struct route *route, float near)
{
    struct vec3 direction = {0};
    float rest = 1;
    for (uint32_t i = route->count + 1; i-- > 0 && rest > 0;) {
        struct vec3 point = i > 0 ? route->crossings[i - 1].point : route->source.point;
        struct vec3 offset = vec3_sub(point, route->listener.point);
        float distance = vec3_length(offset);
        float share = i > 0 && distance < near ? rest * distance / near : rest;
        direction = vec3_add(direction, vec3_scale(unit(offset, distance), share));
        rest -= share;
    }
    return direction;
}

struct vec3 route_departure(const struct route *route)
{
    uint32_t i = 0;
    while (i < route->count && vec3_equals(route->crossings[i].point, route->source.point))
        i++;
    struct vec3 next = i < route->count ? route->crossings[i].point : route->listener.point;
    struct vec3 offset = vec3_sub(route->source.point, next);
    return unit(offset, vec3_length(offset));
}
