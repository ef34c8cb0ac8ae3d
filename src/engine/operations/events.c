/* Answers what a post of an event would do, by the global labels, and moves its faders. */
#include "engine/nodes/length.h"
#include "engine/nodes/prefetch.h"
#include "engine/operations/handler.h"
#include "engine/playback/subtitles.h"
#include "model/ranges.h"

static const struct event_def *event_of(const struct command_context *context,
                                        struct command *command)
{
    command_update_values(command, context->world);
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

/* A pattern may reach the faders of very many events, none of which is in the cache. */
enum { FADER_COST = 16 * VISIT_COST };

static enum outcome access_fader(struct command_context *context, struct command *command,
                                 struct target *target)
{
    (void)target;
    struct world *world = context->world;
    const struct event_def *event = model_event(world->model, command->id);
    world->budget.walk_cost += FADER_COST;
    if (!event->root)
        return OUTCOME_ABSENT;
    if (command->access == ACCESS_SET) {
        bool has_room = event_faders_set(&world->faders, event, command->which,
                                         (float)command->number, command->seconds);
        return has_room ? OUTCOME_DONE : OUTCOME_FULL;
    }
    struct event_fader *fader = event_faders_find(&world->faders, event, command->which);
    if (fader)
        access_glide(&world->clock, command, &fader->glide, world->clock.now);
    else
        command->number = root_middle(event->root, command->which);
    return OUTCOME_DONE;
}

const struct handler event_fader_handler = {.run = access_fader, .recheck = event_exists};
