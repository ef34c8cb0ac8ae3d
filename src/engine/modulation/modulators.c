#include "engine/modulation/modulators.h"

#include "engine/modulation/generator.h"
#include "engine/modulation/mixes.h"
#include "engine/modulation/rerouting.h"
#include "engine/state.h"

static const struct modulator_def *def_of(const struct engine *engine, uint32_t id)
{
    return model_definition(engine->model, NAMES_MODULATOR, id);
}

static void init_modulator(struct engine *engine, const struct modulator_def *def)
{
    struct modulation *modulation = &engine->modulation;
    struct modulator *modulator = &modulation->modulators[def->id];
    list_init(&modulator->stages);
    modulator->bypass = def->bypass;
    if (def->type == MODULATOR_CONTROL) {
        modulator->client = contribution_resting(def->kind->neutral, false);
        modulator->client_units = kind_to_units(def->kind, def->kind->rest);
    } else if (def->type == MODULATOR_PATCH) {
        modulator->holds = def->patch.holds;
        for (uint32_t i = 0; i < def->patch.input_count; i++)
            modulation->reads_parameters |= def->patch.inputs[i].parameter != NO_ID;
    } else {
        modulator->generator = generator_create(engine, def);
        modulation->has_generators = true;
    }
}

void reroutings_init(struct engine *engine)
{
    pool_init(&engine->reroutings, &engine->arena, engine->plays.pool.capacity + MAX_REROUTED_BUSES,
              sizeof(struct rerouting));
}

void modulation_init(struct engine *engine)
{
    struct modulation *modulation = &engine->modulation;
    const struct model *model = engine->model;
    modulation->modulators =
        ARENA_NEW(&engine->arena, struct modulator, model->names[NAMES_MODULATOR].count);
    for (uint32_t id = 0; id < model->names[NAMES_MODULATOR].count; id++)
        modulation->modulators[id].absent = !def_of(engine, id); /* old plays may still name it */
    for (uint32_t i = 0; i < model->modulator_order.count; i++)
        init_modulator(engine, def_of(engine, model->modulator_order.ids[i]));
    for (uint32_t id = 0; id < model->names[NAMES_VARIABLE].count; id++) {
        const struct variable_def *def = model_definition(model, NAMES_VARIABLE, id);
        modulation->sways_parameters |= def && def->modulator_count > 0;
    }
    modulation->held_at_load = ARENA_NEW(&engine->arena, float, model->held_input_count);
    for (uint32_t i = 0; i < model->held_input_count; i++)
        modulation->held_at_load[i] = NAN;
    mixes_init(engine);
    modulation->touched = true;
}

/* Controls */

struct contribution contribution_resting(float n, bool present)
{
    return (struct contribution){glide_resting(n), glide_resting(present)};
}

void contribution_glide(struct engine *engine, struct contribution *contribution, float n,
                        bool present, double seconds)
{
    double frames = engine_frames(engine, seconds);
    glide_to(&contribution->n, n, engine->now, frames);
    glide_to(&contribution->presence, present, engine->now, frames);
    engine->modulation.moving_until = fmax(engine->modulation.moving_until, contribution->n.end);
    engine->modulation.touched = true;
}

/* A kind's own default fades out as the first contribution fades in, so nothing jumps. */
static float control_value(const struct engine *engine, const struct modulator_def *def)
{
    const struct modulator *modulators = engine->modulation.modulators,
                           *control = &modulators[def->id];
    const struct kind *kind = def->kind;
    float n = glide_at(&control->client.n, engine->now);
    float vacancy = 1 - glide_at(&control->client.presence, engine->now);
    LIST_EACH(struct stage, stage, &control->stages, on_control) {
        n = kind_mix(kind, n, glide_at(&stage->heard.n, engine->now));
        vacancy *= 1 - glide_at(&stage->heard.presence, engine->now);
    }
    for (uint32_t i = 0; i < def->control.generator_count; i++) {
        const struct modulator *generator = &modulators[def->control.generators[i]];
        n = generator->absent ? n : kind_mix(kind, n, generator->n);
        vacancy *= generator->absent;
    }
    return control->bypass ? kind->rest : clampf(n + (kind->rest - kind->neutral) * vacancy, 0, 1);
}

/* Patches */

float modulation_sway(struct engine *engine, const struct variable_def *def, struct play *play)
{
    float sum = 0;
    for (uint32_t i = 0; i < def->modulator_count && engine->modulation.modulators; i++) {
        uint32_t id = def->modulators[i].modulator;
        const struct modulator *modulator = &engine->modulation.modulators[id];
        if (!modulator->absent)
            sum += def->modulators[i].depth *
                   (modulator->holds && play ? patch_value(engine, id, play) : modulator->n);
    }
    return sum;
}

static float input_now(struct engine *engine, const struct patch_input *input)
{
    if (input->control != NO_ID)
        return engine->modulation.modulators[input->control].n;
    const struct variable_def *def =
        model_definition(engine->model, NAMES_VARIABLE, input->parameter);
    float value = global_value(engine, def);
    return def->max > def->min ? (value - def->min) / (def->max - def->min) : 0;
}

/* A play keeps its samples among its settings, under ids that no variable has. */
static float input_held(struct engine *engine, const struct patch_input *input, struct play *play)
{
    float *at_load = &engine->modulation.held_at_load[input->hold];
    if (!play)
        return isnan(*at_load) ? *at_load = input_now(engine, input) : *at_load;
    uint32_t id = NO_ID - 1 - input->hold;
    const struct setting *kept = local_find(engine, &play->locals, id);
    if (kept)
        return kept->glide.to;
    float n = input_now(engine, input);
    struct setting *sample = play->started ? local_change(engine, &play->locals, id) : NULL;
    if (sample)
        sample->glide = glide_resting(n);
    return n;
}

float patch_value(struct engine *engine, uint32_t id, struct play *play)
{
    const struct modulator_def *def = def_of(engine, id);
    float n = def->kind->neutral;
    for (uint32_t i = 0; i < def->patch.input_count; i++) {
        const struct patch_input *input = &def->patch.inputs[i];
        float x = input->hold == NO_ID ? input_now(engine, input) : input_held(engine, input, play);
        n = kind_mix(def->kind, n, patch_input_shape(input, x));
    }
    bool idle = engine->modulation.modulators[id].bypass || def->patch.input_count == 0;
    return idle ? def->kind->rest : clampf(n, 0, 1);
}

/* All of them */

static bool is_due(const struct engine *engine)
{
    const struct modulation *modulation = &engine->modulation;
    /* Time alone moves things once a block, however many plays start within it. */
    bool moves = modulation->has_generators || modulation->updated_at < modulation->moving_until;
    return modulation->touched || (moves && modulation->updated_at < engine->block_start) ||
           (modulation->reads_parameters && engine->variables.heard_changed > modulation->seen);
}

static bool update_modulator(struct engine *engine, const struct modulator_def *def)
{
    struct modulator *modulator = &engine->modulation.modulators[def->id];
    float n = def->type == MODULATOR_CONTROL ? control_value(engine, def)
              : def->type == MODULATOR_PATCH ? patch_value(engine, def->id, NULL)
                                             : generator_run(engine, modulator->generator);
    bool absent = def->type == MODULATOR_GENERATOR && (isnan(n) || modulator->bypass);
    n = isnan(n) ? modulator->n : n;
    bool changed = n != modulator->n || absent != modulator->absent;
    modulator->n = n;
    modulator->absent = absent;
    return changed;
}

void modulation_update(struct engine *engine)
{
    struct modulation *modulation = &engine->modulation;
    if (!is_due(engine))
        return;

    /* A patch that holds may have changed for some play without changing here. */
    bool changed = engine->model->held_input_count > 0;
    const struct id_order *order = &engine->model->modulator_order;
    engine->glances += order->count;
    for (uint32_t i = 0; i < order->count; i++)
        changed |= update_modulator(engine, def_of(engine, order->ids[i]));
    if (changed)
        modulation->changed = ++engine->stamp;
    modulation->seen = engine->stamp; /* before the sways, which a patch may read by a follower */
    if (changed && modulation->sways_parameters) {
        engine->variables.restless = true;
        globals_update(engine);
    }
    modulation->touched = false;
    modulation->updated_at = engine->now;
}
