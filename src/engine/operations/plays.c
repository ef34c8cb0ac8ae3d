/* Posts, stops, seeks and key-offs, and the state of a play. */
#include "engine/nodes/node_inputs.h"
#include "engine/operations/handler.h"
#include "engine/playback/endless.h"
#include "engine/playback/lifecycle.h"
#include "engine/playback/transport.h"
#include "engine/update/cache_prefetch.h"
#include "engine/update/virtualization.h"

static void take_priority(struct play *play, const struct command *post)
{
    if (!post->post.has_priority)
        return;
    play->settings.has_priority = true;
    play->settings.priority = post->post.priority;
    group_reorder(play);
    play_invalidate(play, STALE_JUMP);
}

static bool waits_for_line(const struct play *play)
{
    return !play->clock.has_started && play->settings.quantize != QUANTIZE_NONE;
}

/* If the event is that of the play which is heard under the name, this stops the plays that wait to
 * replace it, and returns it. Otherwise it returns the holder. */
static struct play *cancel_replacement(struct play *holder, uint32_t event)
{
    struct play *heard = holder;
    while (heard && waits_for_line(heard))
        heard = play_predecessor(heard);
    if (!heard || heard == holder || heard->event->id != event || !heard->clock.has_started ||
        heard->is_stopping || heard->travel.endings > 0 || key_offs_have_ended_loops(heard))
        return holder;
    for (struct play *waiting = holder; waiting != heard; waiting = play_predecessor(waiting))
        play_stop(waiting);
    return heard;
}

static enum outcome post(struct command_context *context, struct command *command,
                         struct target *target)
{
    struct play *holder = cancel_replacement(target->play, command->id);
    bool is_ending = holder && holder->travel.endings > 0;
    bool is_keyed_off = is_ending || (holder && key_offs_have_ended_loops(holder));
    context->has_post_failed = false;
    /* Posting a living play's own event again is a retry, and the post's values go to that play. */
    if (holder && holder->event->id == command->id && !holder->is_stopping && !is_keyed_off) {
        take_priority(holder, command);
        return OUTCOME_SKIPPED;
    }
    /* A tail rings out without its name. One that would never end keeps the name, and so is stopped
     * when the new play starts. */
    if (is_keyed_off && (is_ending || holder->clock.has_started) && !holder->clock.is_paused &&
        !play_is_endless(holder))
        play_give_up_name(holder);

    const struct event_def *event =
        model_definition(context->world->model, NAMES_EVENT, command->id);
    struct play *play = play_post(context->nodes, command->play, event, target->emitter);
    context->pending = play;
    context->has_post_failed = !play;
    if (!play)
        return OUTCOME_FULL;
    play->settings.delay = play_frames(play, fmax(command->seconds, 0));
    if (command->post.quantize != QUANTIZE_NONE)
        play->settings.quantize = command->post.quantize;
    take_priority(play, command);
    if (command->subject != NO_ID)
        quantize_sync_to(play, command->subject);
    return OUTCOME_DONE;
}

const struct handler post_handler = {
    .run = post, .recheck = event_exists, .if_no_play = NO_PLAY_IS_MADE, .acts_on_name = true};

static void stop_one(struct play *play, const struct command *command)
{
    play->world->budget.walk_cost += VISIT_COST;
    if (command->id == NO_ID || play->event->id == command->id)
        play_fade_out(play, command->seconds);
}

static enum outcome stop(struct command_context *context, struct command *command,
                         struct target *target)
{
    struct plays *plays = context->plays;
    if (target->play) {
        /* A name also stands for the plays that a waiting one is to replace. */
        for (struct play *play = target->play; play; play = play_predecessor(play))
            stop_one(play, command);
    } else if (target->emitter) {
        LIST_EACH(struct play, play, &target->emitter->plays, on_emitter)
            stop_one(play, command);
    } else if (command->id != NO_ID) {
        LIST_EACH(struct play, play, &plays->events[command->id].plays, of_event)
            stop_one(play, command);
    } else {
        context->world->budget.walk_cost += plays->pool.used;
        LIST_EACH(struct play, play, &plays->all, among_all) {
            PREFETCH_NEXT_PLAYS(&plays->all, play, among_all);
            if (!target->bus || bus_is_within(play->bus, target->bus))
                stop_one(play, command);
        }
    }
    return OUTCOME_DONE;
}

/* The plays of an event that has been removed can still be stopped. */
static bool event_has_id(struct command *command, const struct model *from, const struct model *to)
{
    (void)from;
    return command->id == NO_ID || command->id < to->names[NAMES_EVENT].count;
}

const struct handler stop_handler = {.run = stop,
                                     .recheck = event_has_id,
                                     .only_removes = always_removes,
                                     .if_no_play = NO_PLAY_IS_IGNORED,
                                     .acts_on_name = true,
                                     .is_ending = true};

static enum outcome access_time(struct command_context *context, struct command *command,
                                struct target *target)
{
    (void)context;
    if (command->access == ACCESS_SET)
        play_seek(target->play, command->number);
    else
        command->number = play_time(target->play);
    return OUTCOME_DONE;
}

const struct handler time_handler = {.run = access_time, .recheck = needs_no_recheck};

static enum outcome tell_beat(struct command_context *context, struct command *command,
                              struct target *target)
{
    (void)context;
    return play_count_beat(target->play, &command->beat) ? OUTCOME_DONE : OUTCOME_NO_TEMPO;
}

const struct handler beat_handler = {.run = tell_beat, .recheck = needs_no_recheck};

static enum outcome key_off(struct command_context *context, struct command *command,
                            struct target *target)
{
    (void)context, (void)command;
    /* A sustained play holds up the successor that waits for its beat, so the key-off is for it. */
    bool is_spent = false;
    for (struct play *old = play_predecessor(target->play); old; old = play_predecessor(old)) {
        if (old->is_stopping)
            continue;
        is_spent |= play_is_sustained(old);
        key_off_send(old);
    }
    if (!is_spent)
        key_off_send(target->play);
    return OUTCOME_DONE;
}

const struct handler key_off_handler = {
    .run = key_off, .recheck = needs_no_recheck, .acts_on_name = true, .is_ending = true};

static enum outcome tell_state(struct command_context *context, struct command *command,
                               struct target *target)
{
    plays_apply_grants(ranking_end_frame(&context->plays->ranking));
    command->number = target->play ? play_state(target->play) : STATE_ENDED;
    return OUTCOME_DONE;
}

const struct handler state_handler = {
    .run = tell_state, .recheck = needs_no_recheck, .if_no_play = NO_PLAY_IS_AN_ANSWER};
