/* How far each portal stands open. */
#pragma once

#include "acoustics/doors.h"
#include "engine/glide.h"

struct engine;

struct doorway {
    struct glide open;
    bool listed; /* among those that are moving */
};

struct doorways {
    struct doorway *all; /* these two by id */
    struct door *doors;
    uint32_t *moving, moving_count;
    uint64_t moved;     /* the engine's stamp */
    int64_t slammed_at; /* when one last moved by a leap */
};

void doorways_init(struct doorways *doorways, struct arena *arena, const struct model *model);

/* For a portal that the model defines. */
void doorway_set(struct engine *engine, uint32_t portal, struct glide open);
void doorways_move(struct engine *engine);
