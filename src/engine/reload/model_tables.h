/* Every table whose size depends on the model. A worker builds them, so that the audio thread has
 * only to swap them in. They hold the model's initial values, and no plays. */
#pragma once

#include "engine/plays/play.h"
#include "link/model_version.h"

struct model_tables {
    struct model_version handle; /* The control side knows the tables by this. */
    struct live_version version;
    struct arena arena;

    struct event_state *events;
    struct global *globals;
    struct modulator_table modulators;
    struct mix_table *mixes;
    struct bus_table buses;
    struct room_map *room_map;
    bool has_streams;

    struct model_differences *differences; /* These are from the tables before, if any. */
    struct list among_old;
};

/* Builds the first tables, or returns NULL if memory runs out. Later ones come from the handle.
 * This is not for the audio thread. */
struct model_tables *model_tables_create(const struct model *model,
                                         const struct mix_format *format);

static inline struct model_tables *model_tables_of(struct model_version *handle)
{
    return CONTAINER_OF(handle, struct model_tables, handle);
}
