#include <string.h>

#include "engine/modulation/generator.h"
#include "engine/modulation/mixes.h"
#include "engine/modulation/rerouting.h"
#include "engine/operations/operations.h"
#include "engine/state.h"

/* NULL for a generator, whose units are n. */
static const struct kind *kind_of(const struct engine *engine, uint32_t id)
{
    const struct modulator_def *def = model_definition(engine->model, NAMES_MODULATOR, id);
    return def->kind;
}

enum outcome tell_modulator(struct engine *engine, struct command *command,
                            const struct target *target)
{
    (void)target;
    refresh_world(engine);
    const struct kind *kind = kind_of(engine, command->id);
    float n = engine->modulation.modulators[command->id].n;
    command->number = kind ? kind_to_units(kind, n) : n;
    return OUTCOME_DONE;
}

enum outcome access_bypass(struct engine *engine, struct command *command,
                           const struct target *target)
{
    (void)target;
    bool *bypass = &engine->modulation.modulators[command->id].bypass;
    if (command->access == ACCESS_SET) {
        *bypass = command->number != 0;
        engine->modulation.touched = true;
    }
    command->number = *bypass;
    return OUTCOME_DONE;
}

/* Controls */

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
    contribution_glide(engine, &control->client,
                       kind_from_units(kind_of(engine, command->id), command->number), true,
                       command->seconds);
    return OUTCOME_DONE;
}

enum outcome clear_control(struct engine *engine, struct command *command,
                           const struct target *target)
{
    (void)target;
    struct modulator *control = &engine->modulation.modulators[command->id];
    const struct kind *kind = kind_of(engine, command->id);
    control->client_units = kind_to_units(kind, kind->rest);
    contribution_glide(engine, &control->client, kind->neutral, false, 0);
    return OUTCOME_DONE;
}

/* Generators */

static struct generator *generator_of(struct engine *engine, const struct command *command)
{
    refresh_world(engine); /* so that the time before the command runs as things were */
    return engine->modulation.modulators[command->id].generator;
}

enum outcome run_generator(struct engine *engine, struct command *command,
                           const struct target *target)
{
    (void)target;
    struct generator *generator = generator_of(engine, command);
    if (command->number != 0)
        generator_start(engine, generator);
    else
        generator->running = false;
    engine->modulation.touched = true;
    return OUTCOME_DONE;
}

enum outcome access_generator_setting(struct engine *engine, struct command *command,
                                      const struct target *target)
{
    (void)target;
    float *setting = &generator_of(engine, command)->settings[command->setting];
    if (command->access == ACCESS_SET) {
        *setting = command->number;
        engine->modulation.touched = true;
    }
    command->number = *setting;
    return OUTCOME_DONE;
}

enum outcome debug_generator(struct engine *engine, struct command *command,
                             const struct target *target)
{
    (void)target;
    const struct generator *generator = generator_of(engine, command);
    struct generator_debug *debug = command->list.items;
    debug->running = generator->running;
    debug->n = engine->modulation.modulators[command->id].n;
    debug->seconds = (float)(generator->ran_until - generator->started_at) / (float)engine->rate;
    if (generator->def->type->debug)
        generator->def->type->debug(generator->state, debug->values);
    return OUTCOME_DONE;
}

/* Mixes */

enum outcome access_mix_active(struct engine *engine, struct command *command,
                               const struct target *target)
{
    engine->modulation.told = target->mix;
    if (command->access == ACCESS_SET)
        mix_set_active(engine, target->mix, command->number != 0);
    engine->modulation.told = NULL;
    refresh_world(engine);
    command->number = mix_is_active(target->mix);
    return OUTCOME_DONE;
}

enum outcome solo_mix(struct engine *engine, struct command *command, const struct target *target)
{
    (void)command;
    mix_solo(engine, target->mix);
    return OUTCOME_DONE;
}

enum outcome reset_mix(struct engine *engine, struct command *command, const struct target *target)
{
    (void)command;
    mix_replace_stages(engine, target->mix, target->mix->def->stages,
                       target->mix->def->stage_count);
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
        command->number = stage->values.value;
    else
        command->number = kind_to_units(stage->kind, glide_at(&stage->heard.n, engine->now));
    return OUTCOME_DONE;
}

enum outcome access_stages(struct engine *engine, struct command *command,
                           const struct target *target)
{
    struct stage_def *stages = command->list.items;
    if (command->access == ACCESS_SET)
        return mix_replace_stages(engine, target->mix, stages, command->list.count) ? OUTCOME_DONE
                                                                                    : OUTCOME_FULL;
    command->list.count = 0;
    LIST_EACH(struct stage, stage, &target->mix->stages, on_mix) {
        if (!stage->removed)
            stages[command->list.count++] = stage->values;
    }
    return OUTCOME_DONE;
}

/* Routing */

/* Returns whether those above it count too. */
static bool add_in_force(struct routing_list *list, const struct routing *routings,
                         enum property property)
{
    for (uint32_t i = 0; routings && i < routings[property].count; i++) {
        uint32_t id = routings[property].modulators[i], at = 0;
        while (at < list->count && list->modulators[at] != id)
            at++;
        if (at == list->count && at < COUNT_OF(list->modulators))
            list->modulators[list->count++] = id;
    }
    return !routings || !routings[property].replaces;
}

static void tell_routing(struct routing_list *list, const struct target *target,
                         const struct rerouting *rerouting, enum property property)
{
    list->how = rerouting ? rerouting->how[property] : REROUTE_INHERIT;
    if (!add_in_force(list, rerouting_routings(rerouting), property))
        return;
    if (target->bus) {
        add_in_force(list, target->bus->def->inputs.modulate, property);
        return;
    }
    const struct event_def *event = target->play->event;
    if (add_in_force(list, event->root ? event->root->inputs.modulate : NULL, property) &&
        event->classes)
        add_in_force(list, event->classes->inputs.modulate, property);
}

enum outcome access_routing(struct engine *engine, struct command *command,
                            const struct target *target)
{
    struct rerouting **own = target->bus ? &target->bus->rerouting : &target->play->rerouting;
    struct routing_list *list = command->list.items;
    enum property property = command->which;
    if (command->access != ACCESS_SET) {
        tell_routing(list, target, *own, property);
        return OUTCOME_DONE;
    }

    struct rerouting *rerouting = *own = *own ? *own : pool_take(&engine->reroutings);
    if (!rerouting)
        return OUTCOME_FULL;
    memcpy(rerouting->modulators[property], list->modulators,
           list->count * sizeof *list->modulators);
    rerouting->how[property] = list->how;
    rerouting->routings[property] =
        (struct routing){rerouting->modulators[property], list->count,
                         list->how == REROUTE_OVERRIDE || list->how == REROUTE_DISABLE};
    engine->buses.follows |= target->bus != NULL;
    engine->buses.touched |= target->bus != NULL;
    return OUTCOME_DONE;
}
