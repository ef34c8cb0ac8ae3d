/* Every table whose size depends on the model. They are built off the audio thread, which has only
 * to swap them in. They hold the model's initial values, and no plays. */
#pragma once

#include "engine/plays/play.h"
#include "link/model_version.h"

/* The tables that hold live values. Versions that differ only in events, banks and the map share
 * them, and then nothing has to be carried over. */
struct world_tables {
    _Atomic uint32_t references;
    const struct model *model; /* The tables point into this model, which they retain. */
    struct arena arena;

    struct event_state *events;
    uint32_t event_capacity;
    struct global *globals;
    struct modulator_table modulators;
    struct mix_table *mixes;
    struct bus_table buses;
};

struct model_tables {
    struct model_version handle; /* The control side knows the tables by this. */
    struct live_version version;
    struct arena arena;
    struct world_tables *world;
    struct room_map *room_map;

    struct model_differences *differences; /* These are from the tables before, if any. */
    struct list among_old;
    bool has_kept_plays; /* Some play could not move on to the next version. */
};

/* Builds the first tables, or returns NULL if memory runs out. Later ones come from the handle.
 * This is not for the audio thread. */
struct model_tables *model_tables_create(const struct model *model,
                                         const struct mix_format *format);

static inline struct model_tables *model_tables_of(struct model_version *handle)
{
    return CONTAINER_OF(handle, struct model_tables, handle);
}
