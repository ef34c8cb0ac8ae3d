#include "acoustics/hearing.h"

#include <float.h>

#include "acoustics/choice.h"

struct hearing hear(struct route_search *search, const struct model *model,
                    const struct door *doors, struct vec3 source)
{
    struct route route;
    struct spot spot = map_locate(model, source);
    if (!choose_without_search(&route, model, spot, search->origin)) {
        struct attenuation law = {.min = model->acoustics.hearing_reference, .max = FLT_MAX};
        choice_ripen(search, model, doors, (struct chooser){spot, &law}, &(int64_t){INT64_MAX});
        choose_route(&route, search, model, doors, (struct chooser){spot, &law});
        route_tighten(&route, model, source, search->origin.point);
    }
    float spreading = 20 * log10f(fmaxf(route.length / model->acoustics.hearing_reference, 1));
    float loss = spreading + route_muffling(&route, model, doors, (struct ear){0}).loss;
    return (struct hearing){route.kind == ROUTE_LOST ? INFINITY : loss, route_last_point(&route),
                            route.count > 0};
}
