#include "engine/commands.h"

#include "engine/playback/lifecycle.h"
#include "engine/playback/transport.h"
#include "link/operation.h"

static const struct handler *const handlers[OP_COUNT] = {
    [OP_POST] = &post_handler,
    [OP_STOP] = &stop_handler,
    [OP_TIME] = &time_handler,
    [OP_BEAT] = &beat_handler,
    [OP_KEY_OFF] = &key_off_handler,
    [OP_STATE] = &state_handler,
    [OP_WHY] = &why_handler,
    [OP_LIST_VOICES] = &voices_handler,
    [OP_LIST_PLAYS] = &plays_handler,
    [OP_PROPERTY] = &property_handler,
    [OP_FLAG] = &flag_handler,
    [OP_VARIABLE] = &variable_handler,
    [OP_CLEAR_VARIABLE] = &clear_variable_handler,
    [OP_VECTOR] = &vector_handler,
    [OP_POSITIONS] = &positions_handler,
    [OP_WEIGHT] = &weight_handler,
    [OP_REMOVE] = &remove_handler,
    [OP_CONTROL] = &control_handler,
    [OP_CLEAR_CONTROL] = &clear_control_handler,
    [OP_MODULATOR] = &modulator_handler,
    [OP_BYPASS] = &bypass_handler,
    [OP_RUN_GENERATOR] = &run_generator_handler,
    [OP_GENERATOR_SETTING] = &generator_setting_handler,
    [OP_DEBUG_GENERATOR] = &debug_generator_handler,
    [OP_ROUTING] = &routing_handler,
    [OP_MIX_ACTIVE] = &mix_active_handler,
    [OP_SOLO_MIX] = &solo_mix_handler,
    [OP_RESET_MIX] = &reset_mix_handler,
    [OP_STAGE] = &stage_handler,
    [OP_STAGES] = &stages_handler,
    [OP_SEND] = &send_handler,
    [OP_EFFECT] = &effect_handler,
    [OP_METER] = &meter_handler,
    [OP_OPENING] = &opening_handler,
    [OP_EAR] = &ear_handler,
    [OP_ZONE] = &zone_handler,
    [OP_HEAR] = &hear_handler,
    [OP_ROUTE] = &route_handler,
    [OP_SCENE] = &scene_handler,
    [OP_STAT] = &stat_handler,
    [OP_READY] = &ready_handler,
    [OP_LENGTH] = &length_handler,
    [OP_SUBTITLE] = &subtitle_handler,
    [OP_EVENT_FADER] = &event_fader_handler,
    [OP_LIST_CHANGES] = &list_changes_handler,
    [OP_REVERT_FADER] = &revert_fader_handler,
    [OP_COUNT_CHANGES] = &count_changes_handler,
    [OP_GROUP] = &group_handler,
    [OP_SEED] = &seed_handler,
    [OP_HEADPHONES] = &headphones_handler,
    [OP_INSTALL] = &install_handler,
    [OP_BANK] = &install_handler,
};

const struct handler *command_handler(enum operation operation)
{
    return handlers[operation];
}

/* Targets */

static bool only_removes(const struct command *command)
{
    const struct handler *handler = handlers[command->operation];
    return handler->only_removes && handler->only_removes(command);
}

static bool may_create_target(const struct command *command)
{
    return command->access == ACCESS_SET && !command->from_pattern && !only_removes(command);
}

static enum outcome find_play(const struct command_context *context, const struct command *command,
                              struct target *target)
{
    enum if_no_play if_no_play = handlers[command->operation]->if_no_play;
    target->play = play_find(context->plays, command->play);
    if (if_no_play == NO_PLAY_IS_MADE)
        return target->play || !command->from_pattern ? OUTCOME_DONE : OUTCOME_SKIPPED;
    if (command->with_post && context->has_post_failed)
        return OUTCOME_SKIPPED;
    if (target->play || (if_no_play == NO_PLAY_IS_AN_ANSWER && !command->from_pattern))
        return OUTCOME_DONE;
    return if_no_play == NO_PLAY_IS_IGNORED ? OUTCOME_SKIPPED : OUTCOME_ENDED;
}

static enum outcome find_emitter(struct emitters *emitters, struct command *command,
                                 struct target *target)
{
    target->emitter = emitters->by_handle[command->emitter];
    if (!target->emitter && may_create_target(command)) {
        target->emitter = emitter_create(emitters, command->emitter);
        command->made_emitter = true;
    }
    return target->emitter ? OUTCOME_DONE : OUTCOME_ABSENT;
}

static enum outcome find_listener(struct listeners *listeners, const struct command *command,
                                  struct target *target)
{
    target->listener = &listeners->all[command->subject];
    if (!target->listener->exists && !may_create_target(command))
        return OUTCOME_ABSENT;
    if (command->access == ACCESS_SET)
        listener_prepare_change(listeners, command->subject);
    return OUTCOME_DONE;
}

static enum outcome find_target(const struct command_context *context, struct command *command,
                                struct target *target)
{
    struct world *world = context->world;
    enum outcome outcome = OUTCOME_DONE;
    if (command->scope == SCOPE_PLAY)
        outcome = find_play(context, command, target);
    else if (command->scope == SCOPE_BUS)
        target->bus = bus_of(&world->buses, command->subject);
    else if (command->scope == SCOPE_LISTENER)
        outcome = find_listener(&world->space.listeners, command, target);
    else if (command->scope == SCOPE_MIX)
        target->mix = &world->mixes.table->all[command->subject];
    if (outcome == OUTCOME_DONE && command->emitter != NO_ID)
        outcome = find_emitter(&world->space.emitters, command, target);
    return outcome == OUTCOME_ABSENT && only_removes(command) ? OUTCOME_SKIPPED : outcome;
}

static bool survives_reload(struct command *command, const struct model *from,
                            const struct model *to)
{
    const struct handler *handler = handlers[command->operation];
    if ((command->scope == SCOPE_BUS && !model_definition(to, NAMES_BUS, command->subject)) ||
        (command->scope == SCOPE_MIX && !model_definition(to, NAMES_MIX, command->subject)))
        return false;
    return handler->recheck && handler->recheck(command, from, to);
}

/* Posts */

bool command_continues_post(const struct command_context *context, const struct command *command)
{
    const struct handler *handler = handlers[command->operation];
    return context->pending && command->scope == SCOPE_PLAY &&
           command->play == context->pending->entry.key && command->access == ACCESS_SET &&
           !(handler && handler->acts_on_name);
}

void commands_finish_post(struct command_context *context)
{
    struct play *play = context->pending;
    if (!play)
        return;
    context->pending = NULL;
    play_admit(play);
    updater_run_nodes(context->updater);
}

/* Running */

/* A play that waits to start shares its name with those that it will replace, and they are what is
 * heard. So a set reaches them too, unless it is part of the post. Lifting a pause always does. */
static bool reaches_predecessors(const struct command_context *context,
                                 const struct command *command, const struct play *play)
{
    const struct handler *handler = handlers[command->operation];
    if (!play || play_has_taken_name(play) || command->access != ACCESS_SET ||
        handler->acts_on_name)
        return false;
    return (handler->may_resume && command->number == 0) ||
           !(command->with_post || play == context->pending);
}

static enum outcome run_handler(struct command_context *context, struct command *command,
                                struct target *target)
{
    const struct handler *handler = handlers[command->operation];
    enum outcome outcome = handler->run(context, command, target);
    if (!reaches_predecessors(context, command, target->play))
        return outcome;
    for (struct play *old = play_predecessor(target->play); old; old = play_predecessor(old)) {
        /* Even a play that is fading out may be paused, and hold up the beat that is waited for. */
        if (old->is_stopping && !handler->may_resume)
            continue;
        if (handler->run(context, command, &(struct target){.play = old}) == OUTCOME_DONE) {
            outcome = OUTCOME_DONE;
            play_invalidate(old, STALE_JUMP);
        }
    }
    return outcome;
}

static void invalidate_target(const struct command_context *context, const struct command *command,
                              const struct target *target)
{
    enum stale_reason reason =
        handlers[command->operation]->only_moves ? STALE_PLACEMENT : STALE_JUMP;
    note_change(&context->world->changes, CHANGED_ANYTHING);
    if (target->play) {
        context->world->budget.cost += target->play == context->pending ? 0 : VISIT_COST;
        play_invalidate(target->play, reason);
    }
    if (target->emitter)
        emitter_invalidate_plays(&context->plays->queues, target->emitter, reason);
}

/* Travel */

static bool must_travel(const struct command_context *context, const struct command *command,
                        const struct play *play)
{
    const struct handler *handler = handlers[command->operation];
    return play && play->travel.frames > 0 && play != context->pending &&
           command->access == ACCESS_SET && !command_traits(command)->starts_play &&
           !(handler->never_travels && handler->never_travels(command));
}

/* A stop that finds no room acts at once, since nothing else might end its play. */
static enum outcome send_travelling(struct command_context *context, struct command *command,
                                    struct target *target)
{
    const struct handler *handler = handlers[command->operation];
    enum outcome outcome =
        handler->foresee ? handler->foresee(context, command, target->play) : OUTCOME_DONE;
    if (outcome != OUTCOME_DONE)
        return outcome;
    if (!travel_send(target->play, command, handler->is_ending))
        return handler->is_ending ? run_handler(context, command, target) : OUTCOME_FULL;
    if (handler->is_ending)
        voice_pool_note_stopping(target->play);
    return OUTCOME_DONE;
}

/* A plain query answers what was last set, even if that has yet to arrive. */
static void answer_from_travelling(struct command *query, const struct play *play)
{
    const struct handler *handler = handlers[query->operation];
    if (!play || query->access != ACCESS_GET || !handler->answer_from_set)
        return;
    const struct command *set = travel_find_set(play, query);
    if (set)
        handler->answer_from_set(query, set);
}

static void recheck_travelling(const struct command_context *context, const struct model *from)
{
    if (context->plays->travel.pool.used == 0)
        return;
    LIST_EACH(struct play, play, &context->plays->all, among_all) {
        LIST_EACH(struct travelling_command, travelling, &play->travel.commands, link) {
            if (!survives_reload(&travelling->command, from, context->world->model))
                travel_drop(play, travelling);
        }
    }
}

bool commands_run_next_arrival(struct command_context *context)
{
    struct arrived_command arrived;
    struct target target = {
        .play = travel_take_due(&context->plays->travel, context->world->clock.now, &arrived)};
    if (!target.play)
        return false;
    budget_count_work(&context->world->budget, COMMAND_COST);
    run_handler(context, &arrived.command, &target);
    invalidate_target(context, &arrived.command, &target);
    /* A key-off may leave loops running, in a play that has lost its name meanwhile. */
    if (handlers[arrived.command.operation]->is_ending) {
        NODE_EACH(node, target.play->top)
            play_stop_if_orphaned(node);
    }
    return true;
}

/* A command */

void command_run(struct command_context *context, struct command *command,
                 const struct model *checked_by)
{
    const struct handler *handler = handlers[command->operation];
    if (!command_continues_post(context, command))
        commands_finish_post(context);
    command->reports_before = context->world->reports.ring->pushed;
    if (!handler)
        return;

    const struct model *model = context->world->model;
    bool makes_play = handler->if_no_play == NO_PLAY_IS_MADE;
    bool is_current = checked_by == model || survives_reload(command, checked_by, model);
    struct target target = {0};
    enum outcome outcome = is_current ? find_target(context, command, &target) : OUTCOME_OUTDATED;
    context->has_post_failed |= makes_play && !is_current;
    if (outcome == OUTCOME_DONE)
        outcome = must_travel(context, command, target.play)
                      ? send_travelling(context, command, &target)
                      : run_handler(context, command, &target);
    if (outcome == OUTCOME_DONE)
        answer_from_travelling(command, target.play);
    if (context->world->model != model)
        recheck_travelling(context, model);
    command->outcome = outcome;
    if (outcome == OUTCOME_DONE && command->access == ACCESS_SET && !makes_play)
        invalidate_target(context, command, &target);
    /* An action could post, so no node may run while another post is open. */
    if (!context->pending)
        updater_run_nodes(context->updater);
}
