/* Controls and generators, and the values and bypasses of all modulators. */
#include "engine/operations/handler.h"

static struct modulator *modulator_of(const struct command_context *context,
                                      const struct command *command)
{
    return &context->world->modulators.table.all[command->id];
}

/* A generator has no kind, and its unit is n. */
static const struct kind *kind_of(const struct command_context *context,
                                  const struct command *command)
{
    const struct modulator_def *def =
        model_definition(context->world->model, NAMES_MODULATOR, command->id);
    return def->kind;
}

static bool modulator_is_same(struct command *command, const struct model *from,
                              const struct model *to)
{
    return modulator_matches(command->id, from, to);
}

static enum outcome tell_value(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)target;
    command_update_values(command, context->world);
    const struct kind *kind = kind_of(context, command);
    float n = modulator_of(context, command)->n;
    command->number = kind ? kind_to_units(kind, n) : n;
    return OUTCOME_DONE;
}

const struct handler modulator_handler = {.run = tell_value, .recheck = modulator_is_same};

static enum outcome access_bypass(struct command_context *context, struct command *command,
                                  struct target *target)
{
    (void)target;
    bool *bypass = &modulator_of(context, command)->bypass;
    if (command->access == ACCESS_SET) {
        *bypass = command->number != 0;
        modulators_invalidate(&context->world->modulators);
    }
    command->number = *bypass;
    return OUTCOME_DONE;
}

const struct handler bypass_handler = {.run = access_bypass, .recheck = modulator_is_same};

/* Controls */

static enum outcome access_control(struct command_context *context, struct command *command,
                                   struct target *target)
{
    struct modulator *control = modulator_of(context, command);
    if (command->access == ACCESS_GET_NOW)
        return tell_value(context, command, target);
    if (command->access == ACCESS_GET) {
        command->number = control->client_units;
        return OUTCOME_DONE;
    }
    control->client_units = command->number;
    contribution_glide(&context->world->modulators, &control->client,
                       kind_from_units(kind_of(context, command), command->number), true,
                       command->seconds);
    return OUTCOME_DONE;
}

const struct handler control_handler = {.run = access_control, .recheck = modulator_is_same};

static enum outcome clear_control(struct command_context *context, struct command *command,
                                  struct target *target)
{
    (void)target;
    struct modulator *control = modulator_of(context, command);
    const struct kind *kind = kind_of(context, command);
    control->client_units = kind_to_units(kind, kind->rest);
    contribution_glide(&context->world->modulators, &control->client, kind->neutral, false, 0);
    return OUTCOME_DONE;
}

const struct handler clear_control_handler = {.run = clear_control, .recheck = modulator_is_same};

/* Generators */

/* The time before the command must run with the generator as it was. */
static struct generator *updated_generator(const struct command_context *context,
                                           struct command *command)
{
    command_update_values(command, context->world);
    return modulator_of(context, command)->generator;
}

static enum outcome start_or_stop(struct command_context *context, struct command *command,
                                  struct target *target)
{
    (void)target;
    struct generator *generator = updated_generator(context, command);
    if (command->number != 0)
        generator_start(generator, context->world->clock.now);
    else
        generator->is_running = false;
    modulators_invalidate(&context->world->modulators);
    return OUTCOME_DONE;
}

const struct handler run_generator_handler = {.run = start_or_stop, .recheck = modulator_is_same};

static enum outcome access_setting(struct command_context *context, struct command *command,
                                   struct target *target)
{
    (void)target;
    float *setting = &updated_generator(context, command)->settings[command->setting];
    if (command->access == ACCESS_SET) {
        *setting = command->number;
        modulators_invalidate(&context->world->modulators);
    }
    command->number = *setting;
    return OUTCOME_DONE;
}

const struct handler generator_setting_handler = {.run = access_setting,
                                                  .recheck = modulator_is_same};

static enum outcome tell_debug(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)target;
    const struct generator *generator = updated_generator(context, command);
    struct generator_debug *debug = command->list.items;
    debug->running = generator->is_running;
    debug->n = modulator_of(context, command)->n;
    debug->seconds =
        (float)(generator->ran_until - generator->started_at) / (float)context->world->clock.rate;
    if (generator->def->type->debug)
        generator->def->type->debug(generator->state, debug->values);
    return OUTCOME_DONE;
}

const struct handler debug_generator_handler = {.run = tell_debug, .recheck = modulator_is_same};
