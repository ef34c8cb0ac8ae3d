/* One block: run what is due in order of time, bring the sounds up to date, then mix. */
#include "engine/engine.h"

#include <stdlib.h>

#include "dsp/limiter.h"
#include "engine/commands.h"
#include "engine/endless.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"
#include "os/memory.h"

static bool build(struct engine *engine, const struct engine_options *options)
{
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return false;
    engine->arena.on_exhaustion = &exhausted;
    heap_init(&engine->batches, &engine->arena, LINK_MAX_BATCHES);
    plays_init(engine);
    nodes_init(engine);
    history_init(&engine->history, &engine->arena);
    emitters_init(engine);
    trails_init(engine);
    weather_init(engine);
    listeners_init(&engine->listeners, engine->model->settings.axes);
    variables_init(engine);
    reroutings_init(engine);
    refresh_init(engine);
    ranking_init(engine);
    admission_init(engine);
    dormant_init(engine);
    list_init(&engine->streams.clips);
    list_init(&engine->submixes);
    list_init(&engine->old_versions);
    bool built = mixer_init(engine, options);
    engine->arena.on_exhaustion = NULL;
    return built;
}

struct engine *engine_create(const struct model *model, struct link *link,
                             const struct engine_options *options)
{
    struct engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    engine->model = model;
    engine->link = link;
    engine->rate = link->rate;
    engine->block = link->block;
    engine->random.state = engine->seed = options->seed;
    struct understudy *first = build(engine, options) ? understudy_create(engine, model) : NULL;
    if (!first) {
        engine_free(engine);
        return NULL;
    }
    version_install(engine, first, true);
    return engine;
}

void engine_free(struct engine *engine)
{
    if (!engine)
        return;
    mixer_free(&engine->mixer);
    arena_free(&engine->arena);
    free(engine);
}

struct model_version *engine_first_version(const struct engine *engine)
{
    return &engine->version->version;
}

void engine_warm(struct engine *engine)
{
    struct pool *pools[] = {
        &engine->plays.pool,         &engine->nodes.pool,           &engine->mixer.voice_pool,
        &engine->mixer.lane_pool,    &engine->emitters.pool,        &engine->variables.on_emitters,
        &engine->variables.on_plays, &engine->variables.heard_pool, &engine->history.pool,
        &engine->trails.pool,        &engine->dormant.pool};
    for (size_t i = 0; i < COUNT_OF(pools); i++)
        memory_warm_pool(pools[i]);
}

bool engine_is_sounding(const struct engine *engine)
{
    return engine->buses.all[MASTER_BUS].sounding;
}

bool engine_has_only_endless_plays(const struct engine *engine, int64_t last_message)
{
    bool has_circle = false;
    LIST_EACH(struct play, play, &engine->plays.all, all)
        has_circle |= play_will_post_for_ever(play);
    LIST_EACH(struct play, play, &engine->plays.all, all) {
        if (!(has_circle && play->posted_at > last_message) && play_ends_by_itself(play))
            return false;
    }
    return !list_is_empty(&engine->plays.all);
}

uint32_t engine_delay(const struct engine *engine)
{
    return limiter_delay(engine->rate);
}

static void take_batches(struct engine *engine)
{
    struct batch *batch = NULL;
    while (reports_have_room(engine, 1) && ring_pop(&engine->link->batches, &batch)) {
        reports_promise(engine);
        heap_put(&engine->batches, &batch->due, MAX(batch->frame, engine->block_start));
    }
}

/* A batch runs on far past the budget of work, so that the largest packet of plain commands still
 * acts on one frame. A post is never parted from its keys. */
static bool must_wait(const struct engine *engine, const struct command *command)
{
    bool is_spent = engine->glances >= GLANCE_BUDGET || engine->work >= 5 * WORK_BUDGET;
    return is_spent && !command->with_post && !command_continues_post(engine, command) &&
           reports_have_room(engine, 1);
}

/* One that is cut short stays first in line, so nothing comes between its parts. */
static void run_batch(struct engine *engine, struct batch *batch)
{
    if (batch->next == 0) {
        batch->model = engine->model;
        batch->ran_at = engine->now;
    }
    uint32_t delay = (uint32_t)(engine->now - batch->ran_at);
    reports_keep_promise(engine, (struct report){REPORT_BATCH, .detail = delay, .batch = batch});
    do {
        command_run(engine, &batch->commands[batch->next++], batch->checked_by);
        engine->work++;
    } while (batch->next < batch->count && !must_wait(engine, &batch->commands[batch->next]));

    if (batch->next == batch->count) {
        heap_remove(&engine->batches, &batch->due);
    } else {
        batch->commands[batch->next - 1].ends_part = true;
        reports_promise(engine);
    }
}

static int64_t next_batch(const struct engine *engine)
{
    bool has_time = engine->work < WORK_BUDGET && engine->glances < GLANCE_BUDGET;
    return has_time ? heap_least_key(&engine->batches) : INT64_MAX;
}

/* Messages come before timers, so that a node which starts on their frame reads the new values. */
static void run_frame(struct engine *engine)
{
    if (engine->now >= engine->modulation.next_expiry)
        mixes_expire(engine);
    while (next_batch(engine) <= engine->now)
        run_batch(engine, CONTAINER_OF(heap_first(&engine->batches), struct batch, due));
    plays_commit(engine);
    refresh_watchers(engine);
    while (heap_least_key(&engine->nodes.timers) <= engine->now &&
           !engine_is_overworked(engine, WORK_BUDGET))
        nodes_run_timer(engine);
    refresh_watchers(engine); /* for what actions have just set */
    refresh_end_frame(engine);
}

static int64_t next_due(const struct engine *engine)
{
    int64_t due = MIN(next_batch(engine), heap_least_key(&engine->nodes.timers));
    double expiry = engine->modulation.next_expiry;
    return expiry < (double)due ? (int64_t)expiry : due;
}

void engine_advance(struct engine *engine)
{
    uint64_t float_mode = denormals_flush();
    int64_t block_end = engine->block_start + engine->block;
    engine->now = engine->block_start;
    engine->work = 0;

    versions_retire(engine);
    take_batches(engine);
    refresh_world(engine); /* first, or a mere query could change how this block sounds */
    engine->glances = 0;   /* after that, or a huge project would leave no time for commands */
    run_frame(engine);
    rooms_begin_block(engine);
    refresh_block(engine);
    while (next_due(engine) < block_end && !engine_is_overworked(engine, WORK_BUDGET)) {
        engine->now = MAX(engine->now, next_due(engine));
        run_frame(engine);
    }
    engine->deferred += MIN(next_due(engine), heap_least_key(&engine->batches)) < block_end;
    ranking_end_block(engine);
    streams_want(engine);
    denormals_restore(float_mode);
}

void engine_mix(struct engine *engine, float *out)
{
    uint64_t float_mode = denormals_flush();
    streams_check(engine);
    buses_begin_block(engine);
    halls_begin_block(engine);
    mixer_render(engine);
    submixes_render(engine);
    halls_render(engine);
    buses_render(engine, out);
    denormals_restore(float_mode);

    engine->block_start += engine->block;
    ring_push(&engine->link->output, out);
    ring_publish(&engine->link->output);
    ring_publish(&engine->link->reports);
    atomic_store_explicit(&engine->link->frame, engine->block_start, memory_order_release);
}

void engine_render(struct engine *engine, float *out)
{
    engine_advance(engine);
    engine_mix(engine, out);
}
