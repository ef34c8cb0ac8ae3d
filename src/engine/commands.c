#include "engine/commands.h"

#include "engine/modulation/mixes.h"
#include "engine/operations/operations.h"
#include "engine/state.h"

static operation *const operations[OP_COUNT] = {
    [OP_POST] = post_event,
    [OP_STOP] = stop_plays,
    [OP_TIME] = access_time,
    [OP_KEY_OFF] = key_off,
    [OP_STATE] = tell_state,
    [OP_WHY] = tell_why,
    [OP_LIST_VOICES] = list_voices,
    [OP_LIST_PLAYS] = list_plays,
    [OP_PROPERTY] = access_property,
    [OP_FLAG] = access_flag,
    [OP_VARIABLE] = access_variable,
    [OP_CLEAR_VARIABLE] = clear_variable,
    [OP_VECTOR] = access_vector,
    [OP_POSITIONS] = access_positions,
    [OP_WEIGHT] = access_weight,
    [OP_REMOVE] = remove_from_scene,
    [OP_CONTROL] = access_control,
    [OP_CLEAR_CONTROL] = clear_control,
    [OP_MODULATOR] = tell_modulator,
    [OP_BYPASS] = access_bypass,
    [OP_ROUTING] = access_routing,
    [OP_RUN_GENERATOR] = run_generator,
    [OP_GENERATOR_SETTING] = access_generator_setting,
    [OP_DEBUG_GENERATOR] = debug_generator,
    [OP_SOLO_MIX] = solo_mix,
    [OP_RESET_MIX] = reset_mix,
    [OP_STAGES] = access_stages,
    [OP_SEND] = access_send,
    [OP_EFFECT] = access_effect,
    [OP_METER] = tell_meter,
    [OP_MIX_ACTIVE] = access_mix_active,
    [OP_STAGE] = access_stage,
    [OP_OPENING] = access_opening,
    [OP_EAR] = place_ear,
    [OP_HEAR] = take_snapshot,
    [OP_ROUTE] = tell_route,
    [OP_STAT] = tell_stat,
    [OP_SEED] = reseed,
    [OP_INSTALL] = install,
};

/* Ending or undoing what does not exist is no mistake, and is no reason to make it. */
static bool only_takes_away(const struct command *command)
{
    return command->operation == OP_STOP || command->operation == OP_REMOVE ||
           command->operation == OP_CLEAR_VARIABLE ||
           (command->operation == OP_EAR && command->id == NO_ID);
}

static bool may_create(const struct command *command)
{
    return command->access == ACCESS_SET && !command->from_pattern && !only_takes_away(command);
}

static enum outcome find_play(struct engine *engine, const struct command *command,
                              struct target *target)
{
    target->play = play_find(engine, command->play);
    if (command->operation == OP_POST)
        return target->play || !command->from_pattern ? OUTCOME_DONE : OUTCOME_SKIPPED;
    if (command->with_post && engine->plays.post_failed)
        return OUTCOME_SKIPPED;
    if (target->play || (command->operation == OP_STATE && !command->from_pattern))
        return OUTCOME_DONE;
    return command->operation == OP_STOP ? OUTCOME_SKIPPED : OUTCOME_ENDED;
}

static enum outcome find_emitter(struct engine *engine, struct command *command,
                                 struct target *target)
{
    target->emitter = engine->emitters.by_handle[command->emitter];
    if (!target->emitter && may_create(command)) {
        target->emitter = emitter_create(engine, command->emitter);
        command->made_emitter = true;
    }
    return target->emitter ? OUTCOME_DONE : OUTCOME_ABSENT;
}

static enum outcome find_listener(struct engine *engine, const struct command *command,
                                  struct target *target)
{
    target->listener = &engine->listeners.all[command->subject];
    if (!target->listener->exists && !may_create(command))
        return OUTCOME_ABSENT;
    if (command->access == ACCESS_SET) {
        listener_claim(&engine->listeners, command->subject);
        engine->listeners.changed = ++engine->stamp;
    }
    return OUTCOME_DONE;
}

static enum outcome find_target(struct engine *engine, struct command *command,
                                struct target *target)
{
    enum outcome outcome = OUTCOME_DONE;
    if (command->scope == SCOPE_PLAY)
        outcome = find_play(engine, command, target);
    else if (command->scope == SCOPE_BUS)
        target->bus = &engine->buses.all[command->subject];
    else if (command->scope == SCOPE_LISTENER)
        outcome = find_listener(engine, command, target);
    else if (command->scope == SCOPE_MIX)
        target->mix = &engine->modulation.mixes[command->subject];
    if (outcome == OUTCOME_DONE && command->emitter != NO_ID)
        outcome = find_emitter(engine, command, target);
    return outcome == OUTCOME_ABSENT && only_takes_away(command) ? OUTCOME_SKIPPED : outcome;
}

bool command_continues_post(const struct engine *engine, const struct command *command)
{
    const struct play *pending = engine->plays.pending;
    return pending && command->scope == SCOPE_PLAY && command->play == pending->entry.key &&
           command->access == ACCESS_SET && command->operation != OP_POST &&
           command->operation != OP_STOP && command->operation != OP_KEY_OFF;
}

/* A play that waits to start shares its name with those that it will replace, and they are what is
 * heard. The sets that are part of its post are its own, but a pause can always be lifted. */
static bool reaches_predecessors(const struct engine *engine, const struct command *command,
                                 const struct play *play)
{
    if (!play || play->started || command->access != ACCESS_SET || command->operation == OP_POST ||
        command->operation == OP_STOP || command->operation == OP_KEY_OFF)
        return false;
    return (command->operation == OP_FLAG && command->number == 0) ||
           !(command->with_post || play == engine->plays.pending);
}

static enum outcome operate(struct engine *engine, struct command *command,
                            const struct target *target)
{
    enum outcome outcome = operations[command->operation](engine, command, target);
    if (!reaches_predecessors(engine, command, target->play))
        return outcome;
    for (struct play *old = play_predecessor(target->play); old; old = play_predecessor(old)) {
        /* Even one that fades out may be paused, and hold up the lines that are waited for. */
        if (play_is_stopping(old) && command->operation != OP_FLAG)
            continue;
        if (operations[command->operation](engine, command, &(struct target){.play = old}) ==
            OUTCOME_DONE) {
            outcome = OUTCOME_DONE;
            refresh_rouse(old);
        }
    }
    return outcome;
}

void command_run(struct engine *engine, struct command *command, const struct model *checked_by)
{
    if (!command_continues_post(engine, command))
        plays_commit(engine);
    command->reports_before = engine->link->reports.pushed;
    if (command->operation == OP_NOTHING)
        return;

    struct target target = {0};
    bool stands = checked_by == engine->model || command_update(command, checked_by, engine->model);
    enum outcome outcome = stands ? find_target(engine, command, &target) : OUTCOME_OUTDATED;
    engine->plays.post_failed |= !stands && command->operation == OP_POST;
    if (outcome == OUTCOME_DONE)
        outcome = operate(engine, command, &target);
    command->outcome = outcome;

    if (outcome == OUTCOME_DONE && command->access == ACCESS_SET && command->operation != OP_POST) {
        engine->stamp++;
        if (target.play)
            refresh_rouse(target.play);
        if (target.emitter && command->operation != OP_REMOVE)
            emitter_rouse(engine, target.emitter);
    }
    if (!engine->plays.pending)
        nodes_run(engine); /* an action could post, so not while another post is open */
}
