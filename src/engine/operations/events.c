/* Answers what a post of an event would do, by the global labels. */
#include "engine/nodes/length.h"
#include "engine/nodes/prefetch.h"
#include "engine/operations/handler.h"
#include "engine/playback/subtitles.h"

static const struct event_def *event_of(const struct command_context *context,
                                        const struct command *command)
{
    world_update(context->world);
    return model_event(context->world->model, command->id);
}

static enum outcome tell_ready(struct command_context *context, struct command *command,
                               struct target *target)
{
    (void)target;
    command->number = prefetch_is_ready(context->nodes, event_of(context, command));
    return OUTCOME_DONE;
}

const struct handler ready_handler = {.run = tell_ready, .recheck = event_exists};

static enum outcome tell_length(struct command_context *context, struct command *command,
                                struct target *target)
{
    (void)target;
    command->number = length_of_event(context->nodes, event_of(context, command));
    return OUTCOME_DONE;
}

const struct handler length_handler = {.run = tell_length, .recheck = event_exists};

static enum outcome tell_subtitle(struct command_context *context, struct command *command,
                                  struct target *target)
{
    (void)target;
    command->text = subtitles_of_event(context->plays, event_of(context, command));
    return OUTCOME_DONE;
}

const struct handler subtitle_handler = {.run = tell_subtitle, .recheck = event_exists};
