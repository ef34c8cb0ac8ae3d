/* Parameters and selectors, on a play, on an emitter or globally. */
#include <string.h>

#include "engine/operations/handler.h"

static const struct variable_def *def_of(const struct world *world, const struct command *command)
{
    return model_definition(world->model, NAMES_VARIABLE, command->id);
}

static const struct emitter *emitter_of(const struct target *target)
{
    return target->play ? target->play->emitter : target->emitter;
}

static const struct assignment *assignment_for(const struct world *world,
                                               const struct target *target, uint32_t id)
{
    return assignment_in_force(&world->variables, target->play, emitter_of(target), id);
}

static struct locals *locals_of(const struct target *target)
{
    return target->play      ? &target->play->settings.locals
           : target->emitter ? &target->emitter->locals
                             : NULL;
}

static bool has_own_value(const struct target *target, const struct variable_def *def)
{
    return target->play && target->play->clock.has_started && !def->global;
}

/* Returns where the parameter has slewed to, before its modulators add to it. */
static float slewed_value(struct world *world, const struct target *target,
                          const struct variable_def *def)
{
    world_update_values(world);
    if (has_own_value(target, def)) {
        play_parameters_update(target->play);
        return (float)play_parameter(target->play, def->id)->slew.value;
    }
    const struct global *global = &world->variables.globals[def->id];
    const struct assignment *assignment = assignment_for(world, target, def->id);
    return assignment == &global->assignment ? (float)global->slew.value
                                             : glide_at(&assignment->glide, world->clock.now);
}

static float current_value(struct world *world, const struct target *target,
                           const struct variable_def *def)
{
    float slewed = slewed_value(world, target, def);
    return has_own_value(target, def)
               ? play_parameter(target->play, def->id)->value
               : variable_fit(def, slewed + parameter_offset(&world->modulators, def, NULL));
}

static void tell_current(struct world *world, struct command *command, const struct target *target,
                         const struct variable_def *def)
{
    struct play *play = target->play;
    command_update_values(command, world);
    if (def->type == VARIABLE_SELECTOR) {
        if (play)
            play_parameters_update(play);
        command->label = selector_label(&world->variables, play, emitter_of(target), def);
    } else {
        command->number = current_value(world, target, def);
    }
    command->moved_values |= play && (play->parameters.have_changed || play->parameters.are_moving);
}

/* A play may not use the parameter, or may have been holding it since its start. */
static enum outcome check_play_at(const struct play *play, const struct variable_def *def,
                                  const struct command *command, bool has_started)
{
    if (!play || def->type == VARIABLE_SELECTOR || def->global)
        return OUTCOME_DONE;
    const struct parameter_use *use = event_parameter(play->event, def->id);
    if (!use || (!use->carried && command->access == ACCESS_SET))
        return OUTCOME_NOT_CARRIED;
    if (def->hold && has_started && command->access == ACCESS_SET)
        return command->with_post ? OUTCOME_SKIPPED : OUTCOME_HELD;
    return OUTCOME_DONE;
}

static enum outcome check_play(const struct play *play, const struct variable_def *def,
                               const struct command *command)
{
    return check_play_at(play, def, command, play && play->clock.has_started);
}

static enum outcome foresee(const struct command_context *context, const struct command *command,
                            const struct play *play)
{
    bool will_have_started =
        play->clock.has_started || (!play->membership.is_queued &&
                                    play->top->wake_frame < play_now(play) + play->travel.frames);
    return check_play_at(play, def_of(context->world, command), command, will_have_started);
}

static enum outcome set_variable(struct world *world, const struct command *command,
                                 const struct target *target, const struct variable_def *def)
{
    struct locals *locals = locals_of(target);
    bool is_selector = def->type == VARIABLE_SELECTOR;
    float before = !is_selector && command->seconds > 0 ? slewed_value(world, target, def) : 0;
    struct assignment *assignment = locals ? local_assign(&world->variables, locals, def->id)
                                           : global_assign(&world->variables, def->id);
    if (!assignment)
        return OUTCOME_FULL;
    if (is_selector) {
        assignment->label = command->label;
        return OUTCOME_DONE;
    }
    assignment->has_time = command->seconds >= 0;
    assignment->glide = glide_resting(before);
    glide_to(&assignment->glide, command->number,
             target->play ? play_now(target->play) : world->clock.now,
             clock_frames(&world->clock, command->seconds));
    return OUTCOME_DONE;
}

static enum outcome access_variable(struct command_context *context, struct command *command,
                                    struct target *target)
{
    struct world *world = context->world;
    const struct variable_def *def = def_of(world, command);
    enum outcome outcome = check_play(target->play, def, command);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (command->access == ACCESS_SET)
        return set_variable(world, command, target, def);
    bool has_no_assignment =
        variable_is_built_in(def) || def->follows.parameter != NO_ID || (def->hold && target->play);
    if (def->type == VARIABLE_SELECTOR || command->access == ACCESS_GET_NOW || has_no_assignment)
        tell_current(world, command, target, def);
    else
        command->number = assignment_for(world, target, def->id)->glide.to;
    return OUTCOME_DONE;
}

static bool variable_is_same(struct command *command, const struct model *from,
                             const struct model *to)
{
    return variable_matches(command->id, from, to);
}

/* A set survives a change of the variable's range or labels, if its value still means something. */
static bool convert_value(struct command *command, const struct model *from, const struct model *to)
{
    const struct variable_def *def = model_definition(to, NAMES_VARIABLE, command->id);
    if (!def || command->access != ACCESS_SET)
        return variable_is_same(command, from, to);
    bool is_selector = def->type == VARIABLE_SELECTOR;
    struct assignment assignment = {glide_resting(is_selector ? 0 : (float)command->number),
                                    .label = is_selector ? command->label : NO_ID};
    if (!assignment_convert(&assignment, command->id, from, to))
        return false;
    if (!is_selector)
        command->number = variable_fit(def, assignment.glide.to);
    return true;
}

/* A selector has its value in `label`, and a parameter in `number`, which covers that too. */
static void answer_with_value(struct command *query, const struct command *set)
{
    memcpy(&query->number, &set->number, sizeof query->number);
}

const struct handler variable_handler = {.run = access_variable,
                                         .recheck = convert_value,
                                         .answer_from_set = answer_with_value,
                                         .foresee = foresee};

static enum outcome clear_variable(struct command_context *context, struct command *command,
                                   struct target *target)
{
    struct variables *variables = &context->world->variables;
    const struct variable_def *def = def_of(context->world, command);
    enum outcome outcome = check_play(target->play, def, command);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (locals_of(target)) {
        local_clear(variables, locals_of(target), def->id);
        return OUTCOME_DONE;
    }
    struct assignment *assignment = global_assign(variables, def->id);
    assignment->glide = glide_resting(def->initial);
    assignment->label = NO_ID;
    return OUTCOME_DONE;
}

const struct handler clear_variable_handler = {.run = clear_variable,
                                               .recheck = variable_is_same,
                                               .only_removes = always_removes,
                                               .foresee = foresee};
