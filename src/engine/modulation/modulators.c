#include "engine/modulation/modulators.h"

#include <string.h>

static const struct modulator_def *def_of(const struct modulators *modulators, uint32_t id)
{
    return model_definition(modulators->table.model, NAMES_MODULATOR, id);
}

/* Controls */

void contribution_glide(struct modulators *modulators, struct contribution *contribution, float n,
                        bool is_present, double seconds)
{
    const struct engine_clock *clock = modulators->clock;
    double frames = clock_frames(clock, seconds);
    glide_to(&contribution->n, n, clock->now, frames);
    glide_to(&contribution->presence, is_present, clock->now, frames);
    modulators->moving_until = fmax(modulators->moving_until, contribution->n.end);
    modulators->needs_update = true;
}

/* The kind's default fades out as the first contribution fades in, so that nothing jumps. */
static float control_value(const struct modulators *modulators, const struct modulator_def *def)
{
    const struct modulator *all = modulators->table.all, *control = &all[def->id];
    const struct kind *kind = def->kind;
    int64_t now = modulators->clock->now;
    float n = glide_at(&control->client.n, now);
    float default_share = 1 - glide_at(&control->client.presence, now);
    LIST_EACH(struct stage_input, stage, &control->stages, link) {
        n = kind_mix(kind, n, glide_at(&stage->contribution.n, now));
        default_share *= 1 - glide_at(&stage->contribution.presence, now);
    }
    for (uint32_t i = 0; i < def->control.generator_count; i++) {
        const struct modulator *generator = &all[def->control.generators[i]];
        n = generator->is_absent ? n : kind_mix(kind, n, generator->n);
        default_share *= generator->is_absent;
    }
    return control->bypass ? kind->rest
                           : clampf(n + (kind->rest - kind->neutral) * default_share, 0, 1);
}

/* Patches */

static float current_input(struct modulators *modulators, const struct patch_input *input)
{
    if (input->control != NO_ID)
        return modulators->table.all[input->control].n;
    /* The parameter's own modulators may have moved since the global was last updated. */
    const struct variable_def *def =
        model_definition(modulators->table.model, NAMES_VARIABLE, input->parameter);
    double slewed = modulators->variables->globals[def->id].slew.value;
    float value = variable_fit(def, slewed + parameter_offset(modulators, def, NULL));
    return def->max > def->min ? (value - def->min) / (def->max - def->min) : 0;
}

static float held_input(struct modulators *modulators, const struct patch_input *input,
                        struct patch_samples *samples)
{
    if (!samples) {
        float *sample = &modulators->table.held_at_load[input->hold];
        *sample = isnan(*sample) ? current_input(modulators, input) : *sample;
        return *sample;
    }
    uint32_t id = NO_ID - 1 - input->hold; /* No variable has so high an id. */
    const struct assignment *held = local_find(modulators->variables, samples->locals, id);
    if (held)
        return held->glide.to;
    float n = current_input(modulators, input);
    struct assignment *sample =
        samples->is_holding ? local_assign(modulators->variables, samples->locals, id) : NULL;
    if (sample)
        sample->glide = glide_resting(n);
    return n;
}

static float patch_value(struct modulators *modulators, const struct modulator_def *def,
                         struct patch_samples *samples)
{
    float n = def->kind->neutral;
    for (uint32_t i = 0; i < def->patch.input_count; i++) {
        const struct patch_input *input = &def->patch.inputs[i];
        float x = input->hold == NO_ID ? current_input(modulators, input)
                                       : held_input(modulators, input, samples);
        n = kind_mix(def->kind, n, patch_input_shape(input, x));
    }
    bool is_idle = modulators->table.all[def->id].bypass || def->patch.input_count == 0;
    return is_idle ? def->kind->rest : clampf(n, 0, 1);
}

float modulator_value(struct modulators *modulators, uint32_t id, struct patch_samples *samples)
{
    const struct modulator *modulator = &modulators->table.all[id];
    return modulator->is_per_play && samples
               ? patch_value(modulators, def_of(modulators, id), samples)
               : modulator->n;
}

/* Generators */

static float generator_value(struct modulators *modulators, struct generator *generator)
{
    uint32_t bus = generator->def->bus;
    float peak = bus == NO_ID ? 0 : modulators->mixer->graph->outputs[bus].peak;
    return generator_run(generator, modulators->clock, modulators->seed, peak);
}

void modulators_start_generator(struct modulators *modulators, uint32_t id)
{
    generator_start(modulators->table.all[id].generator, modulators->clock->now);
    modulators->needs_update = true;
}

/* A seed on the first frame also resets the generators, as if the engine had begun with it. A
 * capture then replays exactly. */
void modulators_reseed(struct modulators *modulators, uint64_t seed)
{
    modulators->seed = seed;
    for (uint32_t id = 0; id < modulators->table.model->names[NAMES_MODULATOR].count; id++) {
        struct generator *generator = modulators->table.all[id].generator;
        if (generator && modulators->clock->now == 0)
            memset(generator->state, 0, generator->def->type->state_size);
    }
    modulators->needs_update = true;
}

/* Parameters */

float parameter_offset(struct modulators *modulators, const struct variable_def *def,
                       struct patch_samples *samples)
{
    float sum = 0;
    for (uint32_t i = 0; i < def->modulator_count; i++) {
        uint32_t id = def->modulators[i].modulator;
        if (!modulators->table.all[id].is_absent)
            sum += def->modulators[i].depth * modulator_value(modulators, id, samples);
    }
    return sum;
}

void modulators_offset_globals(struct modulators *modulators)
{
    const struct model *model = modulators->table.model;
    for (uint32_t i = 0; i < model->parameter_order.count; i++) {
        const struct variable_def *def =
            model_definition(model, NAMES_VARIABLE, model->parameter_order.ids[i]);
        global_set_offset(modulators->variables, def->id, parameter_offset(modulators, def, NULL));
    }
}

/* Updating */

static bool is_due(const struct modulators *modulators)
{
    /* Time alone causes one update in a block, however many plays start within it. */
    bool is_moving =
        modulators->table.has_generators || modulators->updated_at < modulators->moving_until;
    return modulators->needs_update ||
           (is_moving && modulators->updated_at < modulators->clock->block_start) ||
           (modulators->table.reads_parameters &&
            changed_since(modulators->changes, CHANGED_GLOBAL_VALUE, modulators->updated_stamp));
}

/* Returns whether the modulator has changed. */
static bool update_modulator(struct modulators *modulators, const struct modulator_def *def)
{
    struct modulator *modulator = &modulators->table.all[def->id];
    float n = def->type == MODULATOR_CONTROL ? control_value(modulators, def)
              : def->type == MODULATOR_PATCH ? patch_value(modulators, def, NULL)
                                             : generator_value(modulators, modulator->generator);
    bool is_absent = def->type == MODULATOR_GENERATOR && (isnan(n) || modulator->bypass);
    n = isnan(n) ? modulator->n : n;
    bool has_changed = n != modulator->n || is_absent != modulator->is_absent;
    modulator->n = n;
    modulator->is_absent = is_absent;
    return has_changed;
}

void modulators_update(struct modulators *modulators)
{
    if (!is_due(modulators))
        return;
    const struct model *model = modulators->table.model;
    /* A patch that holds samples may have changed for some play without changing here. */
    bool has_changed = model->held_input_count > 0;
    modulators->budget->walk_cost += model->modulator_order.count;
    for (uint32_t i = 0; i < model->modulator_order.count; i++)
        has_changed |=
            update_modulator(modulators, def_of(modulators, model->modulator_order.ids[i]));
    if (has_changed)
        note_change(modulators->changes, CHANGED_MODULATOR);
    /* The stamp is taken before the parameters move, so that a patch which reads one of them
     * through a following parameter is updated again. */
    modulators->updated_stamp = latest_stamp(modulators->changes);
    if (has_changed && modulators->table.moves_parameters) {
        modulators_offset_globals(modulators);
        variables_invalidate(modulators->variables);
        variables_update(modulators->variables);
    }
    modulators->needs_update = false;
    modulators->updated_at = modulators->clock->now;
}
