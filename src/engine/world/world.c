#include "engine/world/world.h"

/* A post that is being judged needs a play, and so do those that were stolen for it until they end.
 */
enum { SPARE_PLAYS = 8 };
enum { VALUES_PER_PLAY = 256, MAX_PLAY_VALUES = 1 << 20 };
/* Every real voice can be fading out under its successor, and this many more besides. */
enum { SPARE_VOICES = 128 };

struct capacities capacities_for(const struct settings *settings)
{
    uint32_t plays = settings->real_voices + settings->virtual_voices + SPARE_PLAYS;
    uint64_t values = (uint64_t)VALUES_PER_PLAY * MAX(plays, 1024);
    return (struct capacities){plays + MAX_QUEUED_IN_ALL,
                               (uint32_t)MIN(values, (uint64_t)MAX_PLAY_VALUES),
                               2 * settings->real_voices + SPARE_VOICES};
}

static void connect_modules(struct world *world, uint64_t seed)
{
    world->variables = (struct variables){
        .clock = &world->clock, .changes = &world->changes, .budget = &world->budget};
    world->modulators = (struct modulators){.clock = &world->clock,
                                            .changes = &world->changes,
                                            .budget = &world->budget,
                                            .variables = &world->variables,
                                            .mixer = &world->mixer,
                                            .seed = seed};
    world->mixes = (struct mixes){.clock = &world->clock,
                                  .budget = &world->budget,
                                  .reports = &world->reports,
                                  .modulators = &world->modulators};
    world->buses = (struct buses){.clock = &world->clock,
                                  .changes = &world->changes,
                                  .budget = &world->budget,
                                  .variables = &world->variables,
                                  .modulators = &world->modulators,
                                  .mixer = &world->mixer,
                                  .routing_pool = &world->client_routings};
    world->faders = (struct event_faders){.clock = &world->clock, .changes = &world->changes};
}

bool world_init(struct world *world, struct arena *arena, const struct model *model,
                struct link *link, const struct kernels *kernels, uint64_t seed)
{
    struct capacities capacities = capacities_for(&model->settings);
    world->clock = engine_clock_create(link->rate, link->block);
    world->reports.ring = &link->reports;
    world->link = link;
    world->model = model;
    connect_modules(world, seed);
    variables_init(&world->variables, arena, capacities.play_values);
    pool_init(&world->client_routings, arena, capacities.plays + MAX_ROUTED_BUSES,
              sizeof(struct client_routing));
    event_faders_init(&world->faders, arena);
    space_init(&world->space, arena, &world->clock, &world->changes, &world->variables,
               model->settings.axes, capacities.plays);
    speaker_panner_init(&world->speakers, link->channels);
    struct mixer_options options = {.kernels = kernels,
                                    .panner = &world->speakers.panner,
                                    .rate = link->rate,
                                    .block = link->block,
                                    .voices = capacities.voices,
                                    .crossfade_blocks = world->clock.jump_blocks};
    return mixer_init(&world->mixer, arena, &options);
}

void world_free(struct world *world)
{
    mixer_free(&world->mixer);
}

void world_set_model(struct world *world, const struct model *model)
{
    world->model = model;
    mixer_set_quality(&world->mixer, model->settings.fast_resampling ? QUALITY_FAST : QUALITY_HIGH);
    limiter_set_ceiling(world->mixer.limiter, model->limiter_ceiling);
    space_set_axes(&world->space, model->settings.axes);
}

void world_invalidate(struct world *world)
{
    variables_invalidate(&world->variables);
    modulators_invalidate(&world->modulators);
    buses_invalidate(&world->buses);
    note_change(&world->changes, CHANGED_GLOBAL_VALUE);
    note_change(&world->changes, CHANGED_PLAY_INPUT);
    note_change(&world->changes, CHANGED_MODULATOR);
    world_update(world);
}
