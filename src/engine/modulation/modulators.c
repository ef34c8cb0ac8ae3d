#include "engine/modulation/modulators.h"

#include "engine/modulation/lfo.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"

void modulation_init(struct engine *engine)
{
    struct modulation *modulation = &engine->modulation;
    uint32_t count = engine->model->names[NAMES_MODULATOR].count;
    modulation->modulators = ARENA_NEW(&engine->arena, struct modulator, count);
    for (uint32_t id = 0; id < count; id++) {
        const struct modulator_def *def = model_definition(engine->model, NAMES_MODULATOR, id);
        struct modulator *modulator = &modulation->modulators[id];
        list_init(&modulator->stages);
        if (def && def->type == MODULATOR_CONTROL) {
            const struct kind *kind = def->control.kind;
            modulator->client = glide_resting(kind->neutral);
            modulator->client_units = kind->to_units(kind->neutral);
        } else if (def) {
            modulator->seed = scramble(engine->random.state + id);
            modulation->has_generators = true;
        }
    }
    mixes_init(engine);
    modulation->touched = true;
    modulation_update(engine);
}

static float control_value(const struct engine *engine, const struct control_def *def,
                           const struct modulator *control)
{
    float n = glide_at(&control->client, engine->now);
    LIST_EACH(struct stage, stage, &control->stages, on_control)
        n = def->kind->mix(n, glide_at(&stage->heard, engine->now));
    for (uint32_t i = 0; i < def->generator_count; i++)
        n = def->kind->mix(n, engine->modulation.modulators[def->generators[i]].n);
    return clampf(n, 0, 1);
}

void modulation_update(struct engine *engine)
{
    struct modulation *modulation = &engine->modulation;
    /* Time alone moves things once a block, however many plays start within it. */
    bool moves = modulation->has_generators || modulation->updated_at < modulation->moving_until;
    if (!modulation->touched && !(moves && modulation->updated_at < engine->block_start))
        return;
    modulation->touched = false;
    modulation->updated_at = engine->now;

    const struct id_order *order = &engine->model->modulator_order;
    for (uint32_t i = 0; i < order->count; i++) {
        const struct modulator_def *def =
            model_definition(engine->model, NAMES_MODULATOR, order->ids[i]);
        struct modulator *modulator = &modulation->modulators[def->id];
        float n = def->type == MODULATOR_CONTROL
                      ? control_value(engine, &def->control, modulator)
                      : lfo_at(&def->lfo, (double)engine->now / engine->rate, modulator->seed);
        if (n != modulator->n)
            modulation->changed = ++engine->stamp;
        modulator->n = n;
    }
}

void modulation_glide(struct engine *engine, struct glide *glide, float n, double seconds)
{
    glide_to(glide, n, engine->now, engine_frames(engine, seconds));
    engine->modulation.moving_until = fmax(engine->modulation.moving_until, glide->end);
    engine->modulation.touched = true;
}
