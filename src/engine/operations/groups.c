/* Skips and stops the plays of a group, on all emitters, and counts those that wait. */
#include "engine/operations/handler.h"
#include "engine/playback/transport.h"

static uint32_t count_queued(struct groups *groups, uint32_t id)
{
    uint32_t count = 0;
    LIST_EACH(struct group, group, &groups->all, among_all)
        count += group->id == id ? group->queued_count : 0;
    return count;
}

static enum outcome run_request(struct command_context *context, struct command *command,
                                struct target *target)
{
    (void)target;
    struct groups *groups = &context->plays->groups;
    context->world->budget.walk_cost += groups->pool.used;
    if (command->which == GROUP_COUNT_QUEUED) {
        command->number = count_queued(groups, command->id);
        return OUTCOME_DONE;
    }
    context->world->budget.walk_cost += context->plays->pool.used;
    LIST_EACH(struct play, play, &context->plays->all, among_all) {
        const struct group_membership *membership = &play->membership;
        if (membership->group && membership->group->id == command->id &&
            (!membership->is_queued || command->which == GROUP_STOP))
            play_stop(play);
    }
    return OUTCOME_DONE;
}

static bool group_exists(struct command *command, const struct model *from, const struct model *to)
{
    (void)from;
    return model_definition(to, NAMES_GROUP, command->id) != NULL;
}

const struct handler group_handler = {.run = run_request, .recheck = group_exists};
