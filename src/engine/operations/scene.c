/* The positions and orientations of emitters, listeners and plays. */
#include <string.h>

#include "engine/operations/handler.h"
#include "engine/playback/endless.h"
#include "engine/playback/transport.h"

static struct vec3 vector_of(const struct target *target, enum vector which)
{
    if (target->emitter)
        return target->emitter->vectors[which];
    if (target->listener)
        return target->listener->vectors[which];
    struct pose pose = play_pose(target->play);
    return pose_position(pose, 0);
}

static enum outcome access_vector(struct command_context *context, struct command *command,
                                  struct target *target)
{
    struct space *space = &context->world->space;
    if (command->access != ACCESS_SET) {
        command->vector = vector_of(target, command->which);
    } else if (target->emitter) {
        emitter_set_vector(&space->emitters, target->emitter, command->which, command->vector);
    } else if (target->listener) {
        listener_set_vector(&space->listeners, command->subject, command->which, command->vector);
    } else {
        source_set_position(&target->play->source, command->vector);
    }
    return OUTCOME_DONE;
}

static void answer_with_vector(struct command *query, const struct command *set)
{
    query->vector = set->vector;
}

const struct handler vector_handler = {.run = access_vector,
                                       .recheck = needs_no_recheck,
                                       .answer_from_set = answer_with_vector,
                                       .only_moves = true};

static enum outcome access_positions(struct command_context *context, struct command *command,
                                     struct target *target)
{
    struct emitter *emitter = target->emitter;
    if (command->access == ACCESS_SET) {
        bool has_room = emitter_set_positions(&context->world->space.emitters, emitter,
                                              command->list.items, command->list.count);
        return has_room ? OUTCOME_DONE : OUTCOME_FULL;
    }
    command->list.count = emitter->position_count;
    memcpy(command->list.items, emitter->positions, emitter->position_count * sizeof(struct vec3));
    return OUTCOME_DONE;
}

const struct handler positions_handler = {.run = access_positions, .recheck = needs_no_recheck};

static enum outcome access_weight(struct command_context *context, struct command *command,
                                  struct target *target)
{
    if (command->access == ACCESS_SET)
        listener_set_weight(&context->world->space.listeners, command->subject, command->number);
    else
        command->number = target->listener->weight;
    return OUTCOME_DONE;
}

const struct handler weight_handler = {.run = access_weight, .recheck = needs_no_recheck};

/* An emitter's plays finish where they are, unless they never would. */
static enum outcome remove_from_scene(struct command_context *context, struct command *command,
                                      struct target *target)
{
    struct space *space = &context->world->space;
    struct emitter *emitter = target->emitter;
    if (!emitter) {
        listener_remove(&space->listeners, command->subject);
        return OUTCOME_DONE;
    }
    LIST_EACH(struct play, play, &emitter->plays, on_emitter) {
        if (play_is_endless(play) || emitter->paused)
            play_stop(play);
    }
    emitter_remove(&space->emitters, emitter);
    target->emitter = NULL;
    return OUTCOME_DONE;
}

const struct handler remove_handler = {
    .run = remove_from_scene, .recheck = needs_no_recheck, .only_removes = always_removes};
