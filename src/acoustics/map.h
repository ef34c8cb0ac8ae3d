/* Looks up zones and portals in a model's map. */
#pragma once

#include "model/model.h"

/* A point, and the zone that it counts as in. The zone need not hold the point. */
struct map_position {
    struct vec3 point;
    uint32_t zone;
};

static inline bool map_has_zones(const struct model *model)
{
    return model->acoustics.zone_tree_size > 0;
}

/* The model must define the ids that are passed to the next two functions. */
static inline const struct zone_def *map_zone(const struct model *model, uint32_t id)
{
    return model->definitions[NAMES_ZONE][id];
}

static inline const struct portal_def *map_portal(const struct model *model, uint32_t id)
{
    return model->definitions[NAMES_PORTAL][id];
}

/* Returns whether any route leads from one zone to the other. */
static inline bool map_joins(const struct model *model, uint32_t one, uint32_t other)
{
    return map_zone(model, one)->island == map_zone(model, other)->island;
}

static inline struct map_position map_locate(const struct model *model, struct vec3 point)
{
    return (struct map_position){point, zone_at(&model->acoustics, point)};
}

/* A game may name the zone that something is in. That counts only while the map has the zone. */
static inline bool map_knows_zone(const struct model *model, uint32_t id)
{
    return id != NO_ID && map_has_zones(model) && model_definition(model, NAMES_ZONE, id);
}

/* `named` is the zone that a game has named, or NO_ID. */
static inline struct map_position map_locate_named(const struct model *model, struct vec3 point,
                                                   uint32_t named)
{
    return map_knows_zone(model, named) ? (struct map_position){point, named}
                                        : map_locate(model, point);
}

/* Works as map_locate() does, but is faster if the point is still in the zone `last`. */
static inline struct map_position map_locate_near(const struct model *model, struct vec3 point,
                                                  uint32_t last)
{
    bool stays = zone_surely_holds(&model->acoustics, map_zone(model, last), point);
    return stays ? (struct map_position){point, last} : map_locate(model, point);
}

/* Returns whether every route that was found on one map holds on the other. */
bool maps_are_equal(const struct model *a, const struct model *b);
