#include "engine/modulation/generator.h"

#include <string.h>

#include "engine/state.h"

struct generator *generator_create(struct engine *engine, const struct modulator_def *def)
{
    struct generator *generator = ARENA_NEW(&engine->arena, struct generator, 1);
    generator->def = &def->generator;
    generator->state = arena_alloc(&engine->arena, 1, def->generator.type->state_size);
    generator->id = def->id;
    memcpy(generator->settings, def->generator.settings, sizeof generator->settings);
    if (def->generator.autostart)
        generator_start(engine, generator);
    return generator;
}

void generator_start(struct engine *engine, struct generator *generator)
{
    memset(generator->state, 0, generator->def->type->state_size);
    generator->running = true;
    generator->started_at = generator->ran_until = engine->now;
    generator->starts++;
    engine->modulation.touched = true;
}

/* On the first frame it is as if the engine had begun with the new seed, so captures replay. */
void generators_reseed(struct engine *engine)
{
    for (uint32_t id = 0; id < engine->model->names[NAMES_MODULATOR].count; id++) {
        struct generator *generator = engine->modulation.modulators[id].generator;
        if (generator && engine->now == 0)
            memset(generator->state, 0, generator->def->type->state_size);
    }
    engine->modulation.touched = true;
}

float generator_run(struct engine *engine, struct generator *generator)
{
    if (!generator->running)
        return NAN;
    uint32_t bus = generator->def->bus;
    struct foleyd_tick tick = {
        .settings = generator->settings,
        .seconds = (double)(engine->now - generator->ran_until) / engine->rate,
        .peak = bus == NO_ID ? 0 : engine->buses.all[bus].peak,
        .seed = scramble(scramble(engine->seed) + table_key(generator->id, generator->starts)),
    };
    generator->ran_until = engine->now;
    float n = generator->def->type->tick(generator->state, &tick);
    return isnan(n) ? NAN : clampf(n, 0, 1);
}
