#include "engine/reload/model_tables.h"

#include <stdlib.h>

#include "engine/reload/room_slots_reload.h"

#include "engine/buses/channel_strip.h"
#include "engine/reload/differences.h"
#include "engine/rooms/room_map.h"

/* The tables that versions share */

static void release_world(struct world_tables *world)
{
    if (!world || atomic_fetch_sub(&world->references, 1) > 1)
        return;
    bus_table_free(&world->buses);
    arena_free(&world->arena);
    model_release(world->model);
    free(world);
}

static bool build_world(struct world_tables *world, const struct mix_format *format,
                        struct room_slots *room_slots, const struct world_tables *previous)
{
    const struct model *model = world->model;
    struct arena *arena = &world->arena;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    arena->on_exhaustion = &exhausted;
    world->events = event_states_create(arena, world->event_capacity);
    world->globals = globals_create(arena, model);
    world->modulators = modulator_table_create(arena, model);
    world->mixes = mix_table_create(arena, &world->modulators);
    bus_table_init(&world->buses, arena, model, format, room_slots,
                   previous ? &previous->buses : NULL);
    arena->on_exhaustion = NULL;
    return true;
}

/* There is room for more events than the model has, so that a /define seldom needs new tables. */
static struct world_tables *create_world(const struct model *model, const struct mix_format *format,
                                         struct room_slots *room_slots,
                                         const struct world_tables *previous)
{
    enum { SPARE_EVENTS = CAPACITY_OF(64) };
    struct world_tables *world = calloc(1, sizeof *world);
    if (!world)
        return NULL;
    uint32_t events = model->names[NAMES_EVENT].count;
    atomic_init(&world->references, 1);
    world->model = model_retain(model);
    world->event_capacity = events + events / 4 + SPARE_EVENTS;
    if (build_world(world, format, room_slots, previous))
        return world;
    release_world(world);
    return NULL;
}

static bool world_suits(const struct world_tables *world, const struct model *model,
                        const struct room_slots *room_slots)
{
    return model_shares_mixing(world->model, model) &&
           world->buses.graph.rooms.slots == room_slots &&
           world->model->acoustics.bus == model->acoustics.bus &&
           model->names[NAMES_EVENT].count <= world->event_capacity;
}

struct submix_sizes {
    const struct mix_format *format;
    size_t largest; /* This stays 0 if no event has effects. */
};

static void measure_submix(void *context, const struct event_def *event)
{
    struct submix_sizes *sizes = context;
    if (event->strip.effect_count == 0)
        return;
    struct effect_spec specs[MAX_EFFECTS];
    size_t size = submix_size(sizes->format, strip_effect_specs(&event->strip, specs),
                              event->strip.effect_count);
    sizes->largest = MAX(sizes->largest, size);
}

/* Versions share all that they can, so that plays keep their routes, their submixes and more. */
static bool build_shared(struct model_tables *tables, const struct mix_format *format,
                         const struct model_tables *previous, bool is_reset)
{
    const struct model *model = tables->version.model;
    const struct model *before = previous ? previous->version.model : NULL;
    struct submix_sizes sizes = {.format = format};
    model_each_added_event(before, model, measure_submix, &sizes);
    tables->version.submixes =
        submix_pool_create(capacities_for(&model->settings).voices, sizes.largest,
                           previous ? previous->version.submixes : NULL);
    tables->room_map = room_map_create(model, previous ? previous->room_map : NULL, before);
    if (!tables->room_map || !tables->version.submixes)
        return false;

    struct room_slots *room_slots = NULL;
    if (!room_slots_for_model(&room_slots, model, format,
                              previous ? previous->world->buses.graph.rooms.slots : NULL))
        return false;
    if (previous && !is_reset && world_suits(previous->world, model, room_slots)) {
        tables->world = previous->world;
        atomic_fetch_add(&tables->world->references, 1);
    } else {
        tables->world = create_world(model, format, room_slots, previous ? previous->world : NULL);
    }
    room_slots_release(room_slots);
    return tables->world != NULL;
}

/* One version's own */

static bool find_differences(struct model_tables *tables, const struct model_tables *previous)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    tables->arena.on_exhaustion = &exhausted;
    tables->differences = differences_find(&tables->arena, &previous->version, &tables->version);
    tables->arena.on_exhaustion = NULL;
    return true;
}

static void free_tables(struct model_version *handle)
{
    struct model_tables *tables = model_tables_of(handle);
    release_world(tables->world);
    room_map_release(tables->room_map);
    submix_pool_release(tables->version.submixes);
    arena_free(&tables->arena);
    model_release(handle->model);
    free(tables);
}

static struct model_version *prepare_successor(const struct model_version *handle,
                                               const struct model *model, bool is_reset);

static struct model_tables *create(const struct model *model, const struct mix_format *format,
                                   const struct model_tables *previous, bool is_reset)
{
    struct model_tables *tables = calloc(1, sizeof *tables);
    if (!tables)
        return NULL;
    tables->handle = (struct model_version){
        .model = model_retain(model), .prepare_successor = prepare_successor, .free = free_tables};
    tables->version.model = model;
    if (build_shared(tables, format, previous, is_reset) &&
        (!previous || find_differences(tables, previous)))
        return tables;
    free_tables(&tables->handle);
    return NULL;
}

/* The audio thread is using the previous tables, so only what never changes in them may be read. */
static struct model_version *prepare_successor(const struct model_version *handle,
                                               const struct model *model, bool is_reset)
{
    const struct model_tables *previous = CONTAINER_OF(handle, struct model_tables, handle);
    struct model_tables *tables =
        create(model, &previous->world->buses.graph.format, previous, is_reset);
    return tables ? &tables->handle : NULL;
}

struct model_tables *model_tables_create(const struct model *model, const struct mix_format *format)
{
    return create(model, format, NULL, false);
}
