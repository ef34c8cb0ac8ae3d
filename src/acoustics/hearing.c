#include "acoustics/hearing.h"

#include <float.h>

#include "acoustics/route_selection.h"

struct hearing hear(struct route_search *search, const struct model *model,
                    const struct portal_state *portal_states, struct map_position source)
{
    struct route route;
    if (!route_select_without_search(&route, model, source, search->origin)) {
        struct attenuation attenuation = {.min = model->acoustics.hearing_reference,
                                          .max = FLT_MAX};
        route_search_until_selectable(search, model, portal_states,
                                      (struct route_source){source, &attenuation},
                                      &(int64_t){INT64_MAX});
        route_select(&route, search, model, portal_states,
                     (struct route_source){source, &attenuation});
        route_shorten(&route, model, source.point, search->origin.point);
    }
    float distance_loss = 20 * log10f(fmaxf(route.length / model->acoustics.hearing_reference, 1));
    float loss = distance_loss + route_muffling(&route, model, portal_states, (struct ear){0}).loss;
    return (struct hearing){route.kind == ROUTE_TOO_LONG ? INFINITY : loss,
                            route_last_point(&route), route.count > 0};
}
