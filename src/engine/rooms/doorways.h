/* How far each portal stands open. */
#pragma once

#include "acoustics/portal_state.h"
#include "engine/glide.h"

struct engine;

struct doorway {
    struct glide open;
    int64_t slammed_at; /* when it last moved by a leap */
    bool listed;        /* among those that are moving */
};

struct doorways {
    struct doorway *all; /* these two by id */
    struct portal_state *doors;
    uint32_t *moving, moving_count;
    uint64_t moved, slammed; /* the engine's stamps: of any movement, and of a leap */
};

void doorways_init(struct doorways *doorways, struct arena *arena, const struct model *model);

/* For a portal that the model defines. */
void doorway_set(struct engine *engine, uint32_t portal, struct glide open);
void doorways_move(struct engine *engine);
