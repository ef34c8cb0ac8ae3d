#include "engine/heard.h"
#include "engine/operations/operations.h"
#include "engine/state.h"

void access_glide(const struct engine *engine, struct command *command, struct glide *glide,
                  double now)
{
    if (command->access == ACCESS_SET)
        glide_to(glide, command->number, now, engine_frames(engine, command->seconds));
    else
        command->number = command->access == ACCESS_GET ? glide->to : glide_at(glide, now);
}

enum outcome access_property(struct engine *engine, struct command *command,
                             const struct target *target)
{
    struct emitter *emitter = target->emitter;
    if (target->play)
        access_glide(engine, command, &target->play->values[command->which],
                     play_now(target->play));
    else if (emitter)
        access_glide(engine, command,
                     command->which == PROPERTY_VOLUME ? &emitter->volume : &emitter->lowpass,
                     engine->now);
    else if (command->access == ACCESS_SET)
        bus_set(engine, target->bus, command->which, command->number, command->seconds);
    else
        access_glide(engine, command, &target->bus->values[command->which], engine->now);
    return OUTCOME_DONE;
}

static bool *flag_of(const struct target *target, enum flag which)
{
    if (target->play)
        return which == FLAG_PAUSED ? &target->play->told_to_pause : &target->play->held;
    if (target->emitter)
        return &target->emitter->paused;
    struct bus *bus = target->bus;
    return which == FLAG_PAUSED ? &bus->paused : which == FLAG_MUTE ? &bus->mute : &bus->solo;
}

enum outcome access_flag(struct engine *engine, struct command *command,
                         const struct target *target)
{
    bool *flag = flag_of(target, command->which);
    if (command->access != ACCESS_SET || *flag == (command->number != 0)) {
        command->number = *flag;
        return OUTCOME_DONE;
    }
    *flag = !*flag;
    if (target->play) {
        play_update_hush(target->play);
    } else if (target->emitter) {
        LIST_EACH(struct play, play, &target->emitter->plays, on_emitter)
            play_update_hush(play);
    } else if (command->which == FLAG_PAUSED) {
        engine->glances += engine->plays.pool.used;
        LIST_EACH(struct play, play, &engine->plays.all, all) {
            if (bus_is_within(play->bus, target->bus))
                play_update_hush(play);
        }
    } else {
        engine->buses.touched = true;
    }
    return OUTCOME_DONE;
}

/* Parameters and selectors */

static const struct setting *setting_in_force(const struct engine *engine,
                                              const struct target *target, uint32_t id)
{
    if (target->play)
        return heard_setting(target->play, id);
    const struct setting *own =
        target->emitter ? local_find(engine, &target->emitter->locals, id) : NULL;
    return own ? own : &engine->variables.globals[id].setting;
}

static bool has_own_heard(const struct target *target, const struct variable_def *def)
{
    return target->play && target->play->started && !def->global;
}

/* Where it has got to, before its modulators add to it. */
static float value_reached(struct engine *engine, const struct target *target,
                           const struct variable_def *def)
{
    refresh_world(engine);
    if (has_own_heard(target, def)) {
        heard_update(target->play);
        return (float)heard_find(target->play, def->id)->mover.value;
    }
    const struct global *global = &engine->variables.globals[def->id];
    const struct setting *setting = setting_in_force(engine, target, def->id);
    return setting == &global->setting ? (float)global->mover.value
                                       : glide_at(&setting->glide, engine->now);
}

static float value_now(struct engine *engine, const struct target *target,
                       const struct variable_def *def)
{
    float reached = value_reached(engine, target, def);
    return has_own_heard(target, def)
               ? heard_find(target->play, def->id)->value
               : variable_fit(def, reached + modulation_sway(engine, def, NULL));
}

static uint32_t label_now(struct engine *engine, const struct target *target,
                          const struct variable_def *def)
{
    struct play *play = target->play;
    refresh_world(engine);
    if (play)
        heard_update(play);
    return heard_selector(engine, play, play ? play->emitter : target->emitter, def);
}

/* Why the play cannot be asked for this variable, or have it set, if there is a reason. */
static enum outcome objection(const struct play *play, const struct variable_def *def,
                              const struct command *command)
{
    if (!play || def->type == VARIABLE_SELECTOR || def->global)
        return OUTCOME_DONE;
    const struct parameter_use *use = event_parameter(play->event, def->id);
    if (!use || (!use->carried && command->access == ACCESS_SET))
        return OUTCOME_NOT_CARRIED;
    if (def->hold && play->started && command->access == ACCESS_SET)
        return command->with_post ? OUTCOME_SKIPPED : OUTCOME_HELD;
    return OUTCOME_DONE;
}

static struct locals *locals_of(const struct target *target)
{
    return target->play ? &target->play->locals : target->emitter ? &target->emitter->locals : NULL;
}

static enum outcome set_variable(struct engine *engine, const struct command *command,
                                 const struct target *target, const struct variable_def *def)
{
    struct locals *locals = locals_of(target);
    bool is_selector = def->type == VARIABLE_SELECTOR;
    float before = !is_selector && command->seconds > 0 ? value_reached(engine, target, def) : 0;
    struct setting *setting =
        locals ? local_change(engine, locals, def->id) : global_change(engine, def->id);
    if (!setting)
        return OUTCOME_FULL;

    if (is_selector) {
        setting->label = command->label;
    } else {
        setting->timed = command->seconds >= 0;
        setting->glide = glide_resting(before);
        glide_to(&setting->glide, command->number,
                 target->play ? play_now(target->play) : engine->now,
                 engine_frames(engine, command->seconds));
    }
    return OUTCOME_DONE;
}

enum outcome access_variable(struct engine *engine, struct command *command,
                             const struct target *target)
{
    const struct variable_def *def = model_definition(engine->model, NAMES_VARIABLE, command->id);
    enum outcome outcome = objection(target->play, def, command);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (command->access == ACCESS_SET)
        return set_variable(engine, command, target, def);

    bool nobody_sets =
        variable_is_built_in(def) || def->follows.parameter != NO_ID || (def->hold && target->play);
    if (def->type == VARIABLE_SELECTOR)
        command->label = label_now(engine, target, def);
    else if (command->access == ACCESS_GET_NOW || nobody_sets)
        command->number = value_now(engine, target, def);
    else
        command->number = setting_in_force(engine, target, def->id)->glide.to;
    return OUTCOME_DONE;
}

enum outcome clear_variable(struct engine *engine, struct command *command,
                            const struct target *target)
{
    const struct variable_def *def = model_definition(engine->model, NAMES_VARIABLE, command->id);
    enum outcome outcome = objection(target->play, def, command);
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (locals_of(target)) {
        local_clear(engine, locals_of(target), def->id);
        return OUTCOME_DONE;
    }
    struct setting *setting = global_change(engine, def->id);
    setting->glide = glide_resting(def->initial);
    setting->label = NO_ID;
    return OUTCOME_DONE;
}
