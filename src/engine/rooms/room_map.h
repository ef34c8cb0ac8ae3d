/* Builds the state for a model's map, and carries the portals over a reload. */
#pragma once

#include "engine/core/reload.h"
#include "engine/rooms/rooms.h"

/* Returns a reference to `previous` if `previous_model` has the same map, or else a new one. Both
 * may be NULL. Returns NULL if memory runs out. These two are not for the audio thread. */
struct room_map *room_map_create(const struct model *model, struct room_map *previous,
                                 const struct model *previous_model);
void room_map_release(struct room_map *map);

void rooms_set_map(struct rooms *rooms, struct room_map *map, const struct model *model);

/* Call the first before the map is replaced, and the second after. */
void rooms_save_dormant(const struct rooms *rooms, const struct reload *reload);
void rooms_carry_over(struct rooms *rooms, const struct room_map *previous,
                      const struct reload *reload);
