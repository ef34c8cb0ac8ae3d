#include <string.h>

#include "engine/operations/operations.h"
#include "engine/space/source.h"
#include "engine/state.h"

static struct vec3 vector_of(const struct target *target, enum vector which)
{
    if (target->emitter)
        return target->emitter->vectors[which];
    if (target->listener)
        return target->listener->vectors[which];
    struct source source = source_of(target->play);
    return source.position_count ? source.positions[0] : (struct vec3){0};
}

enum outcome access_vector(struct engine *engine, struct command *command,
                           const struct target *target)
{
    if (command->access != ACCESS_SET) {
        command->vector = vector_of(target, command->which);
    } else if (target->emitter) {
        emitter_set_vector(engine, target->emitter, command->which, command->vector);
    } else if (target->listener) {
        listener_set_vector(&engine->listeners, command->subject, command->which, command->vector);
    } else {
        target->play->position = command->vector;
        target->play->has_position = true;
    }
    return OUTCOME_DONE;
}

enum outcome access_positions(struct engine *engine, struct command *command,
                              const struct target *target)
{
    struct emitter *emitter = target->emitter;
    if (command->access == ACCESS_SET) {
        bool set = emitter_set_positions(engine, emitter, command->list.items, command->list.count);
        return set ? OUTCOME_DONE : OUTCOME_FULL;
    }
    command->list.count = emitter->position_count;
    memcpy(command->list.items, emitter->positions, emitter->position_count * sizeof(struct vec3));
    return OUTCOME_DONE;
}

enum outcome access_weight(struct engine *engine, struct command *command,
                           const struct target *target)
{
    if (command->access == ACCESS_SET)
        listener_set_weight(&engine->listeners, command->subject, command->number);
    else
        command->number = target->listener->weight;
    return OUTCOME_DONE;
}

enum outcome remove_from_scene(struct engine *engine, struct command *command,
                               const struct target *target)
{
    if (target->emitter)
        emitter_remove(engine, command->emitter);
    else
        listener_remove(&engine->listeners, command->subject);
    return OUTCOME_DONE;
}
