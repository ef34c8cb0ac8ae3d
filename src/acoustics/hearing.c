#include "acoustics/hearing.h"

#include <float.h>

#include "acoustics/route_selection.h"

struct hearing hear(struct route_search *search, const struct model *model,
                    const struct portal_state *doors, struct vec3 source)
{
    struct route route;
    struct map_position spot = map_locate(model, source);
    if (!route_select_without_search(&route, model, spot, search->origin)) {
        struct attenuation law = {.min = model->acoustics.hearing_reference, .max = FLT_MAX};
        route_search_until_selectable(search, model, doors, (struct route_source){spot, &law},
                                      &(int64_t){INT64_MAX});
        route_select(&route, search, model, doors, (struct route_source){spot, &law});
        route_shorten(&route, model, source, search->origin.point);
    }
    float spreading = 20 * log10f(fmaxf(route.length / model->acoustics.hearing_reference, 1));
    float loss = spreading + route_muffling(&route, model, doors, (struct ear){0}).loss;
    return (struct hearing){route.kind == ROUTE_TOO_LONG ? INFINITY : loss,
                            route_last_point(&route), route.count > 0};
}
