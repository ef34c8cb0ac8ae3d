#include "engine/reload/model_tables.h"

#include <stdlib.h>

#include "engine/buses/channel_strip.h"
#include "engine/reload/differences.h"
#include "engine/rooms/room_map.h"

static bool has_streams(const struct model *model)
{
    for (uint32_t id = 0; id < model->names[NAMES_CLIP].count; id++) {
        const struct clip *clip = model_definition(model, NAMES_CLIP, id);
        if (clip && clip_is_streamed(clip))
            return true;
    }
    return false;
}

/* Returns 0 if no event has effects. */
static size_t largest_submix(const struct model *model, const struct mix_format *format)
{
    size_t largest = 0;
    for (uint32_t id = 0; id < model->names[NAMES_EVENT].count; id++) {
        const struct event_def *event = model_definition(model, NAMES_EVENT, id);
        if (!event || event->strip.effect_count == 0)
            continue;
        struct effect_spec specs[MAX_EFFECTS];
        size_t size = submix_size(format, strip_effect_specs(&event->strip, specs),
                                  event->strip.effect_count);
        largest = MAX(largest, size);
    }
    return largest;
}

/* Versions share their room map and their submix pool where they can, so that plays keep theirs. */
static bool build_shared(struct model_tables *tables, const struct mix_format *format,
                         const struct model_tables *previous)
{
    const struct model *model = tables->version.model;
    tables->room_map = room_map_create(model, previous ? previous->room_map : NULL,
                                       previous ? previous->version.model : NULL);
    tables->version.submixes =
        submix_pool_create(capacities_for(&model->settings).voices, largest_submix(model, format),
                           previous ? previous->version.submixes : NULL);
    return tables->room_map && tables->version.submixes;
}

static bool build_own(struct model_tables *tables, const struct mix_format *format,
                      const struct model_tables *previous)
{
    const struct model *model = tables->version.model;
    struct arena *arena = &tables->arena;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    arena->on_exhaustion = &exhausted;
    tables->events = event_states_create(arena, model);
    tables->globals = globals_create(arena, model);
    tables->modulators = modulator_table_create(arena, model);
    tables->mixes = mix_table_create(arena, &tables->modulators);
    bus_table_init(&tables->buses, arena, model, format, tables->room_map->has_reverb,
                   previous ? &previous->buses : NULL);
    tables->has_streams = has_streams(model);
    if (previous)
        tables->differences = differences_find(arena, &previous->version, &tables->version);
    arena->on_exhaustion = NULL;
    return true;
}

static void free_tables(struct model_version *handle)
{
    struct model_tables *tables = model_tables_of(handle);
    bus_table_free(&tables->buses);
    room_map_release(tables->room_map);
    submix_pool_release(tables->version.submixes);
    arena_free(&tables->arena);
    model_release(handle->model);
    free(tables);
}

static struct model_version *prepare_successor(const struct model_version *handle,
                                               const struct model *model);

static struct model_tables *create(const struct model *model, const struct mix_format *format,
                                   const struct model_tables *previous)
{
    struct model_tables *tables = calloc(1, sizeof *tables);
    if (!tables)
        return NULL;
    tables->handle = (struct model_version){
        .model = model_retain(model), .prepare_successor = prepare_successor, .free = free_tables};
    tables->version.model = model;
    if (build_shared(tables, format, previous) && build_own(tables, format, previous))
        return tables;
    free_tables(&tables->handle);
    return NULL;
}

/* The audio thread is using the previous tables, so only what never changes in them may be read. */
static struct model_version *prepare_successor(const struct model_version *handle,
                                               const struct model *model)
{
    const struct model_tables *previous = CONTAINER_OF(handle, struct model_tables, handle);
    struct model_tables *tables = create(model, &previous->buses.graph.format, previous);
    return tables ? &tables->handle : NULL;
}

struct model_tables *model_tables_create(const struct model *model, const struct mix_format *format)
{
    return create(model, format, NULL);
}
