#include "engine/modulation/mixes.h"
#include "engine/operations/operations.h"
#include "engine/state.h"

/* NULL for a generator, whose units are n. */
static const struct kind *kind_of(const struct engine *engine, uint32_t id)
{
    const struct modulator_def *def = model_definition(engine->model, NAMES_MODULATOR, id);
    return def->type == MODULATOR_CONTROL ? def->control.kind : NULL;
}

enum outcome tell_modulator(struct engine *engine, struct command *command,
                            const struct target *target)
{
    (void)target;
    modulation_update(engine);
    const struct kind *kind = kind_of(engine, command->id);
    float n = engine->modulation.modulators[command->id].n;
    command->number = kind ? kind->to_units(n) : n;
    return OUTCOME_DONE;
}

enum outcome access_control(struct engine *engine, struct command *command,
                            const struct target *target)
{
    struct modulator *control = &engine->modulation.modulators[command->id];
    if (command->access == ACCESS_GET_NOW)
        return tell_modulator(engine, command, target);
    if (command->access == ACCESS_GET) {
        command->number = control->client_units;
        return OUTCOME_DONE;
    }
    control->client_units = command->number;
    modulation_glide(engine, &control->client,
                     kind_of(engine, command->id)->from_units(command->number), command->seconds);
    return OUTCOME_DONE;
}

enum outcome clear_control(struct engine *engine, struct command *command,
                           const struct target *target)
{
    const struct kind *kind = kind_of(engine, command->id);
    command->number = kind->to_units(kind->neutral);
    return access_control(engine, command, target);
}

enum outcome access_mix_active(struct engine *engine, struct command *command,
                               const struct target *target)
{
    if (command->access == ACCESS_SET)
        mix_set_active(engine, target->mix, command->number != 0);
    else
        command->number = target->mix->active;
    return OUTCOME_DONE;
}

enum outcome access_stage(struct engine *engine, struct command *command,
                          const struct target *target)
{
    struct stage *stage = mix_find_stage(engine, target->mix, command->id);
    if (!stage && (command->access != ACCESS_SET || command->from_pattern))
        return OUTCOME_ABSENT;
    if (!stage)
        stage = mix_add_stage(engine, target->mix, command->id);
    if (!stage)
        return OUTCOME_FULL;

    if (command->access == ACCESS_SET)
        mix_set_stage(engine, target->mix, stage, command->number, command->seconds);
    else if (command->access == ACCESS_GET)
        command->number = stage->units;
    else
        command->number = stage->kind->to_units(glide_at(&stage->heard, engine->now));
    return OUTCOME_DONE;
}
