#include "engine/modulation/generator.h"

#include <string.h>

#include "base/random.h"
#include "base/table.h"
#include "base/units.h"

struct generator *generator_create(struct arena *arena, const struct modulator_def *def)
{
    struct generator *generator = ARENA_NEW(arena, struct generator, 1);
    generator->def = &def->generator;
    generator->state = arena_alloc(arena, 1, def->generator.type->state_size);
    generator->id = def->id;
    memcpy(generator->settings, def->generator.settings, sizeof generator->settings);
    if (def->generator.autostart)
        generator_start(generator, 0);
    return generator;
}

void generator_start(struct generator *generator, int64_t now)
{
    memset(generator->state, 0, generator->def->type->state_size);
    generator->is_running = true;
    generator->started_at = generator->ran_until = now;
    generator->starts++;
}

float generator_run(struct generator *generator, const struct engine_clock *clock, uint64_t seed,
                    float peak)
{
    if (!generator->is_running)
        return NAN;
    struct foleyd_tick tick = {
        .settings = generator->settings,
        .seconds = (double)(clock->now - generator->ran_until) / clock->rate,
        .peak = peak,
        .seed = scramble(scramble(seed) + table_key(generator->id, generator->starts)),
    };
    generator->ran_until = clock->now;
    float n = generator->def->type->tick(generator->state, &tick);
    return isnan(n) ? NAN : clampf(n, 0, 1);
}
