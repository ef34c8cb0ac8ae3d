/* Carries controls, generators and mixes over a reload. */
#include <string.h>

#include "engine/modulation/generator.h"
#include "engine/modulation/mixes.h"
#include "engine/state.h"

/* If a kind's range has been edited, what was set keeps its value in units. */
static struct contribution rescaled(struct contribution heard, const struct kind *was,
                                    const struct kind *kind)
{
    if (was->min == kind->min && was->max == kind->max)
        return heard;
    if (heard.presence.from > 0)
        heard.n.from = kind_from_units(kind, kind_to_units(was, heard.n.from));
    if (heard.presence.to > 0)
        heard.n.to = kind_from_units(kind, kind_to_units(was, heard.n.to));
    return heard;
}

static void inherit_generator(const struct heritage *old, struct generator *generator,
                              const struct generator *was)
{
    const struct generator_def *def = generator->def;
    for (uint32_t i = 0; i < def->type->setting_count; i++) {
        if (heritage_keeps(old, was->def->settings[i], def->settings[i]))
            generator->settings[i] = was->settings[i];
    }
    if (!heritage_keeps(old, was->def->autostart, def->autostart))
        return;
    memcpy(generator->state, was->state, def->type->state_size);
    generator->running = was->running;
    generator->started_at = was->started_at;
    generator->ran_until = was->ran_until;
    generator->starts = was->starts;
}

static void inherit_modulator(struct engine *engine, const struct heritage *old, uint32_t id)
{
    struct modulator *modulator = &engine->modulation.modulators[id];
    if (modulator->generator)
        modulator->generator->started_at = modulator->generator->ran_until = engine->now;
    if (old->afresh || !modulator_is_alike(id, old->model, engine->model))
        return;
    const struct modulator *was = &old->modulation->modulators[id];
    const struct modulator_def *old_def = model_definition(old->model, NAMES_MODULATOR, id);
    modulator->n = was->n; /* parameters read it before it is next worked out */
    modulator->absent = was->absent;
    if (heritage_keeps(old, old_def->bypass, modulator->bypass))
        modulator->bypass = was->bypass;
    if (modulator->generator) {
        inherit_generator(old, modulator->generator, was->generator);
    } else if (was->client.presence.to > 0) {
        const struct modulator_def *def = model_definition(engine->model, NAMES_MODULATOR, id);
        modulator->client = rescaled(was->client, old_def->kind, def->kind);
        modulator->client_units = clampf(was->client_units, def->kind->min, def->kind->max);
    }
}

/* Mixes */

static void inherit_stage_values(struct stage *stage, const struct stage *was)
{
    const struct stage_def *authored = stage->authored, *was_authored = was->authored;
    if (!authored != !was_authored) {
        stage->removed = !authored;
        return;
    }
    if (!authored || authored->value == was_authored->value) {
        stage->values.value = clampf(was->values.value, stage->kind->min, stage->kind->max);
        stage->removed = was->removed;
    }
    if (!authored || authored->attack == was_authored->attack)
        stage->values.attack = was->values.attack;
    if (!authored || authored->release == was_authored->release)
        stage->values.release = was->values.release;
}

static void inherit_stages(struct engine *engine, const struct heritage *old, struct mix *mix,
                           const struct mix *was)
{
    LIST_EACH(struct stage, stage, &mix->stages, on_mix)
        stage->heard = contribution_resting(stage->kind->neutral, false); /* if it is new */
    LIST_EACH(struct stage, old_stage, &was->stages, on_mix) {
        uint32_t control = old_stage->values.control;
        bool is_spent = old_stage->removed && !old_stage->authored &&
                        !glide_is_moving(&old_stage->heard.n, engine->now);
        if (is_spent || !modulator_is_alike(control, old->model, engine->model))
            continue;
        struct stage *stage = mix_find_stage(engine, mix, control);
        if (!stage && !(stage = mix_add_stage(engine, mix, control)))
            continue;
        inherit_stage_values(stage, old_stage);
        stage->heard = rescaled(old_stage->heard, old_stage->kind, stage->kind);
    }
}

/* One that is already on its way to the right place carries on. */
static void aim_stage(struct engine *engine, const struct mix *mix, struct stage *stage)
{
    bool pulls = mix_is_active(mix) && !stage->removed;
    float n = pulls ? kind_from_units(stage->kind, stage->values.value) : stage->kind->neutral;
    if (n != stage->heard.n.to || pulls != (stage->heard.presence.to > 0))
        contribution_glide(engine, &stage->heard, n, pulls,
                           pulls ? stage->values.attack : stage->values.release);
}

static void inherit_mix(struct engine *engine, const struct heritage *old, struct mix *mix,
                        const struct mix *was)
{
    mix->holds = was->holds;
    if (!mix->def)
        return;
    if (was->def && heritage_keeps(old, was->def->active, mix->def->active))
        mix->activated = was->activated;
    mix_start_duration(engine, mix);
    if (was->def && was->activated && heritage_keeps(old, was->def->duration, mix->def->duration))
        mix->expires_at = was->expires_at;
    if (was->def && !old->afresh)
        inherit_stages(engine, old, mix, was);
    LIST_EACH(struct stage, stage, &mix->stages, on_mix)
        aim_stage(engine, mix, stage);
}

/* An edit can leave a group with several active mixes. One that the project activates wins. */
static void settle_groups(struct engine *engine, bool authored)
{
    for (uint32_t id = 0; id < engine->model->names[NAMES_MIX].count; id++) {
        const struct mix *mix = &engine->modulation.mixes[id];
        if (mix->activated && mix->def->active == authored)
            mix_deactivate_rivals(engine, mix);
    }
}

void inherit_modulation(struct engine *engine, const struct heritage *old)
{
    struct modulation *modulation = &engine->modulation;
    modulation->moving_until = old->modulation->moving_until;
    for (uint32_t id = 0; id < engine->model->names[NAMES_MODULATOR].count; id++)
        inherit_modulator(engine, old, id);
    for (uint32_t i = 0; !old->afresh && i < old->model->held_input_count; i++)
        modulation->held_at_load[i] = old->modulation->held_at_load[i];

    for (uint32_t id = 0; id < engine->model->names[NAMES_MIX].count; id++) {
        bool is_known = id < old->model->names[NAMES_MIX].count;
        inherit_mix(engine, old, &modulation->mixes[id],
                    is_known ? &old->modulation->mixes[id] : &(struct mix){0});
    }
    settle_groups(engine, true);
    settle_groups(engine, false);
    mixes_expire(engine);
}
