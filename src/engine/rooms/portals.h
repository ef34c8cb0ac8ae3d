/* Moves the portals as they open and close. */
#pragma once

#include "engine/rooms/rooms.h"

/* This is not for the audio thread. */
void portals_init(struct portals *portals, struct arena *arena, const struct model *model);

/* The model must define the portal. */
void portal_set(struct rooms *rooms, uint32_t id, struct glide open);

/* Brings the portals that are gliding up to the current frame. */
void portals_update(struct rooms *rooms);
