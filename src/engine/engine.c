/* Wires the modules together, and runs a block: first all that is due, in order of time, and then
 * the mixer. */
#include <stdlib.h>

#include "engine/kinds/kinds.h"
#include "engine/modules.h"
#include "engine/nodes/cues.h"
#include "engine/nodes/gain_line.h"
#include "engine/playback/endless.h"
#include "engine/playback/lifecycle.h"
#include "engine/update/virtualization.h"
#include "os/memory.h"

_Static_assert((int)ENGINE_MAX_CHANNELS <= MIX_MAX_CHANNELS, "the mixer takes every channel");

static bool init_modules(struct engine *engine, const struct model *model, struct link *link,
                         const struct engine_options *options)
{
    struct arena *arena = &engine->arena;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    arena->on_exhaustion = &exhausted;
    if (!world_init(&engine->world, arena, model, link, options->kernels, options->seed))
        return false;
    plays_init(&engine->plays, arena, &engine->world, sizeof(struct play_tree));
    nodes_init(&engine->nodes, arena, &engine->plays, &node_types, options->seed);
    engine->updater = updater_create(&engine->nodes);
    versions_init(&engine->versions, arena, &engine->updater);
    engine->batches.context = (struct command_context){.world = &engine->world,
                                                       .plays = &engine->plays,
                                                       .nodes = &engine->nodes,
                                                       .updater = &engine->updater,
                                                       .versions = &engine->versions};
    batches_init(&engine->batches, arena, options->is_live);
    return true;
}

struct engine *engine_create(const struct model *model, struct link *link,
                             const struct engine_options *options)
{
    struct engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    bool has_modules = init_modules(engine, model, link, options);
    engine->arena.on_exhaustion = NULL;
    struct model_tables *tables =
        has_modules ? model_tables_create(model, &engine->world.mixer.format) : NULL;
    if (!tables) {
        engine_free(engine);
        return NULL;
    }
    versions_install_first(&engine->versions, tables);
    return engine;
}

void engine_free(struct engine *engine)
{
    if (!engine)
        return;
    world_free(&engine->world);
    arena_free(&engine->arena);
    free(engine);
}

struct model_version *engine_first_version(const struct engine *engine)
{
    return &engine->versions.current->handle;
}

struct headphones *engine_load_headphones(const struct engine *engine, const char *path,
                                          char *cause, size_t size)
{
    return headphones_load(&engine->world.mixer.voices, path, cause, size);
}

void engine_start_on_headphones(struct engine *engine, struct headphones *headphones)
{
    mixer_switch_headphones(&engine->world.mixer, headphones, true);
}

void engine_warm(struct engine *engine, size_t plays)
{
    struct world *world = &engine->world;
    struct pool *pools[] = {
        &world->mixer.voices.pool,
        &world->mixer.voices.lane_pool,
        &world->variables.on_emitters,
        &world->variables.on_plays,
        &world->space.emitters.pool,
        &world->space.routes.pool,
        &engine->plays.parameters.pool,
        &engine->plays.history.pool,
        &engine->plays.travel.pool,
        &engine->plays.groups.pool,
        &engine->plays.groups.gap_pool,
        &engine->nodes.bookmarks,
        &engine->versions.dormant.pool,
        &world->space.emitters.position_sets,
        &world->space.environmental.pool,
        &world->client_routings,
        &world->faders.pool,
    };
    for (size_t i = 0; i < COUNT_OF(pools); i++)
        memory_warm_pool(pools[i], 0);
    memory_warm_pool(&engine->plays.pool, plays);
    memory_warm_pool(&engine->nodes.pool, 2 * plays); /* Each has a top node and a clip at least. */
    struct pool *headphone_lanes = world->mixer.voices.headphone_lanes;
    if (headphone_lanes)
        memory_warm_pool(headphone_lanes, 0);
}

bool engine_is_sounding(const struct engine *engine)
{
    return engine->world.mixer.graph->outputs[MIX_MASTER].is_sounding;
}

bool engine_has_only_endless_plays(const struct engine *engine, int64_t last_message)
{
    bool has_cycle = false;
    LIST_EACH(struct play, play, &engine->plays.all, among_all)
        has_cycle |= play_will_post_for_ever(play);
    LIST_EACH(struct play, play, &engine->plays.all, among_all) {
        if (!(has_cycle && play->clock.posted_at > last_message) && play_ends_by_itself(play))
            return false;
    }
    return !list_is_empty(&engine->plays.all);
}

uint32_t engine_delay(const struct engine *engine)
{
    return limiter_delay(engine->world.clock.rate);
}

/* One block */

static bool has_time_for_nodes(const struct engine *engine)
{
    return !budget_is_spent(&engine->world.budget, WORK_BUDGET);
}

/* Returns false if no timer is due. */
static bool run_next_timer(struct engine *engine)
{
    struct heap *timers = &engine->nodes.timers;
    if (heap_least_key(timers) > engine->world.clock.now)
        return false;
    node_schedule(CONTAINER_OF(heap_first(timers), struct node, timer));
    return true;
}

/* Commands come before timers, so that a node which starts on their frame reads the new values.
 * Beats follow, when it is clear which grid leads. Queues come last, when all that frees a place on
 * this frame has done so. */
static void run_frame(struct engine *engine)
{
    struct world *world = &engine->world;
    if (world->clock.now >= world->mixes.next_expiry)
        mixes_expire(&world->mixes);
    while (has_time_for_nodes(engine) && commands_run_next_arrival(&engine->batches.context))
        updater_run_nodes(&engine->updater);
    batches_run(&engine->batches);
    updater_run_watchers(&engine->updater);
    while (has_time_for_nodes(engine) &&
           (run_next_timer(engine) || beats_pass_next(&engine->nodes) ||
            plays_admit_next_queued(&engine->plays)))
        updater_run_nodes(&engine->updater);
    updater_run_watchers(&engine->updater); /* Actions may just have set something. */
    updater_end_frame(&engine->updater);
}

static int64_t next_frame(const struct engine *engine)
{
    if (!list_is_empty(&engine->nodes.with_lines_due))
        return engine->world.clock.now;
    int64_t due = MIN(batches_next_frame(&engine->batches), heap_least_key(&engine->nodes.timers));
    due = MIN(due, groups_next_frame(&engine->plays.groups));
    due = MIN(due, heap_least_key(&engine->plays.travel.timers));
    double expiry = engine->world.mixes.next_expiry;
    return expiry < (double)due ? (int64_t)expiry : due;
}

void engine_advance(struct engine *engine)
{
    struct world *world = &engine->world;
    struct engine_clock *clock = &world->clock;
    uint64_t float_mode = denormals_flush();
    clock->now = clock->block_start;
    versions_retire(&engine->versions);
    batches_take(&engine->batches);
    world->reports.trace_epoch = world->link->trace_epoch;

    /* The world moves first, or a mere query could change how this block sounds. That is not
     * counted against the budget, or a huge project would leave no time for commands. */
    world_update(world);
    budget_begin_block(&world->budget);

    updater_release_held_plays(&engine->updater);
    run_frame(engine);
    space_begin_block(&world->space);
    plays_take_space_changes(&engine->plays);
    updater_refresh_plays(&engine->updater);
    while (next_frame(engine) < clock_block_end(clock) && has_time_for_nodes(engine)) {
        clock->now = MAX(clock->now, next_frame(engine));
        run_frame(engine);
    }
    world->budget.deferred_blocks +=
        MIN(next_frame(engine), heap_least_key(&engine->batches.due)) < clock_block_end(clock);
    plays_apply_grants(ranking_end_block(&engine->plays.ranking));
    cues_finish_block(&engine->nodes);
    updater_want_pages(&engine->updater);
    tracer_end_block(&engine->updater.tracer, &engine->plays);
    denormals_restore(float_mode);
}

/* Tells the mixer all that it takes once for each block. Returns the rooms that ring. */
static struct room_requests prepare_mixer(struct engine *engine)
{
    struct world *world = &engine->world;
    updater_check_pages(&engine->updater);
    struct room_requests rooms = ringing_rooms_update(&world->space.ringing, &world->mixer.voices);
    plays_take_space_changes(&engine->plays);
    gain_lines_finish_block(&engine->nodes);
    plays_update_effects(&engine->plays);
    buses_update_effects(&world->buses);
    return rooms;
}

void engine_mix(struct engine *engine, float *out)
{
    struct world *world = &engine->world;
    struct link *link = world->link;
    uint64_t float_mode = denormals_flush();
    struct room_requests rooms = prepare_mixer(engine);
    mixer_render(&world->mixer, &rooms, out);
    plays_free_idle_submixes(&engine->plays);
    denormals_restore(float_mode);

    world->clock.block_start += world->clock.block;
    ring_push(&link->output, out);
    ring_publish(&link->output);
    ring_publish(&link->reports);
    atomic_store_explicit(&link->frame, world->clock.block_start, memory_order_release);
}

void engine_render(struct engine *engine, float *out)
{
    engine_advance(engine);
    engine_mix(engine, out);
}
