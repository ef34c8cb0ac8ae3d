/* The volumes, pitches, pans, filters and flags of plays, emitters and buses. */
#include "engine/operations/handler.h"
#include "engine/playback/transport.h"

static enum outcome access_property(struct command_context *context, struct command *command,
                                    struct target *target)
{
    const struct engine_clock *clock = &context->world->clock;
    struct emitter *emitter = target->emitter;
    if (target->play)
        access_glide(clock, command, &target->play->settings.values[command->which],
                     play_now(target->play));
    else if (emitter)
        access_glide(clock, command,
                     command->which == PROPERTY_VOLUME ? &emitter->volume : &emitter->lowpass,
                     clock->now);
    else if (command->access == ACCESS_SET)
        bus_set(&context->world->buses, target->bus, command->which, command->number,
                command->seconds);
    else
        access_glide(clock, command, &target->bus->values[command->which], clock->now);
    return OUTCOME_DONE;
}

const struct handler property_handler = {
    .run = access_property, .recheck = needs_no_recheck, .answer_from_set = answer_with_number};

static bool *flag_of(const struct target *target, enum flag which)
{
    if (target->play) {
        struct play_settings *settings = &target->play->settings;
        return which == FLAG_PAUSED ? &settings->paused : &settings->is_held_virtual;
    }
    if (target->emitter)
        return &target->emitter->paused;
    struct bus *bus = target->bus;
    return which == FLAG_PAUSED ? &bus->paused : which == FLAG_MUTE ? &bus->mute : &bus->solo;
}

static enum outcome access_flag(struct command_context *context, struct command *command,
                                struct target *target)
{
    bool *flag = flag_of(target, command->which);
    if (command->access != ACCESS_SET || *flag == (command->number != 0)) {
        command->number = *flag;
        return OUTCOME_DONE;
    }
    *flag = !*flag;
    if (target->play) {
        play_update_pause(target->play);
    } else if (target->emitter) {
        LIST_EACH(struct play, play, &target->emitter->plays, on_emitter)
            play_update_pause(play);
    } else if (command->which == FLAG_PAUSED) {
        context->world->budget.walk_cost += context->plays->pool.used;
        LIST_EACH(struct play, play, &context->plays->all, among_all) {
            if (bus_is_within(play->bus, target->bus))
                play_update_pause(play);
        }
    } else {
        buses_invalidate(&context->world->buses);
    }
    return OUTCOME_DONE;
}

static bool is_pause(const struct command *command)
{
    return command->which == FLAG_PAUSED;
}

const struct handler flag_handler = {.run = access_flag,
                                     .recheck = needs_no_recheck,
                                     .never_travels = is_pause,
                                     .answer_from_set = answer_with_number,
                                     .may_resume = true};
