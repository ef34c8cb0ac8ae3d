#include "engine/endless.h"
#include "engine/operations/operations.h"
#include "engine/state.h"
#include "engine/tempo.h"

enum outcome post_event(struct engine *engine, struct command *command, const struct target *target)
{
    struct play *holder = target->play;
    bool is_keyed_off = holder && key_off_has_ended_loops(holder);
    engine->plays.post_failed = false;
    if (holder && holder->event->id == command->id && !play_is_stopping(holder) && !is_keyed_off)
        return OUTCOME_SKIPPED; /* a retry, whose keys go to the living play */
    /* A tail rings out without the name. One that would never end keeps it, and so is stopped when
     * the new play starts. */
    if (is_keyed_off && holder->started && !holder->paused && !play_is_endless(holder))
        play_give_up_name(holder);

    const struct event_def *event = model_definition(engine->model, NAMES_EVENT, command->id);
    struct play *play = play_post(engine, command->play, event, target->emitter);
    engine->plays.post_failed = !play;
    if (!play)
        return OUTCOME_FULL;
    play->delay = engine_frames(engine, fmax(command->seconds, 0));
    if (command->quantize != QUANTIZE_NONE)
        play->quantize = command->quantize;
    if (command->subject != NO_ID)
        tempo_sync_to(play, command->subject);
    return OUTCOME_DONE;
}

static void stop_one(struct play *play, const struct command *command)
{
    play->engine->glances += VISIT;
    if (command->id == NO_ID || play->event->id == command->id)
        play_fade_out(play, command->seconds);
}

enum outcome stop_plays(struct engine *engine, struct command *command, const struct target *target)
{
    if (target->play) {
        /* A name stands also for the play that a waiting one is to replace. */
        for (struct play *play = target->play; play; play = play_predecessor(play))
            stop_one(play, command);
    } else if (target->emitter) {
        LIST_EACH(struct play, play, &target->emitter->plays, on_emitter)
            stop_one(play, command);
    } else if (command->id != NO_ID) {
        LIST_EACH(struct play, play, &engine->plays.events[command->id].plays, of_event)
            stop_one(play, command);
    } else {
        engine->glances += engine->plays.pool.used;
        LIST_EACH(struct play, play, &engine->plays.all, all) {
            if (!target->bus || bus_is_within(play->bus, target->bus))
                stop_one(play, command);
        }
    }
    return OUTCOME_DONE;
}

enum outcome access_time(struct engine *engine, struct command *command,
                         const struct target *target)
{
    (void)engine;
    if (command->access == ACCESS_SET)
        play_seek(target->play, command->number);
    else
        command->number = play_time(target->play);
    return OUTCOME_DONE;
}

enum outcome key_off(struct engine *engine, struct command *command, const struct target *target)
{
    (void)engine, (void)command;
    /* A sustained play holds up the successor that waits for its lines, so it is the one meant. */
    bool is_spent = false;
    for (struct play *old = play_predecessor(target->play); old; old = play_predecessor(old)) {
        if (play_is_stopping(old))
            continue;
        is_spent |= old->timeline && old->timeline->timeline.mode == CURSOR_SUSTAINED;
        key_off_send(old);
    }
    if (!is_spent)
        key_off_send(target->play);
    return OUTCOME_DONE;
}

enum outcome tell_state(struct engine *engine, struct command *command, const struct target *target)
{
    ranking_end_frame(engine);
    command->number = target->play ? play_state(target->play) : STATE_ENDED;
    return OUTCOME_DONE;
}
