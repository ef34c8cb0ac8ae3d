/* Mixes and their stages. */
#include "engine/operations/handler.h"

static enum outcome access_active(struct command_context *context, struct command *command,
                                  struct target *target)
{
    if (command->access == ACCESS_SET) {
        mix_set_active_as_asked(&context->world->mixes, target->mix, command->number != 0);
        world_update(context->world);
    }
    command->number = mix_is_active(target->mix);
    return OUTCOME_DONE;
}

const struct handler mix_active_handler = {.run = access_active, .recheck = needs_no_recheck};

static enum outcome solo(struct command_context *context, struct command *command,
                         struct target *target)
{
    (void)command;
    mix_solo(&context->world->mixes, target->mix);
    return OUTCOME_DONE;
}

const struct handler solo_mix_handler = {.run = solo, .recheck = needs_no_recheck};

static enum outcome reset(struct command_context *context, struct command *command,
                          struct target *target)
{
    (void)command;
    const struct mix_def *def = target->mix->def;
    mix_replace_stages(&context->world->mixes, target->mix, def->stages, def->stage_count);
    return OUTCOME_DONE;
}

const struct handler reset_mix_handler = {.run = reset, .recheck = needs_no_recheck};

/* A glide that is under way keeps the time with which it began. */
static enum outcome access_time(struct command *command, struct stage *stage)
{
    if (!stage)
        return OUTCOME_ABSENT;
    float *seconds =
        command->which == STAGE_PART_ATTACK ? &stage->values.attack : &stage->values.release;
    if (command->access == ACCESS_SET)
        *seconds = (float)command->number;
    command->number = *seconds;
    return OUTCOME_DONE;
}

static enum outcome access_stage(struct command_context *context, struct command *command,
                                 struct target *target)
{
    struct world *world = context->world;
    struct stage *stage = mix_find_stage(world->mixes.table, target->mix, command->id);
    if (command->which != STAGE_PART_VALUE)
        return access_time(command, stage);
    if (!stage && (command->access != ACCESS_SET || command->from_pattern))
        return OUTCOME_ABSENT;
    command->made_stage = !stage;
    if (!stage)
        stage =
            mix_add_stage(world->mixes.table, &world->modulators.table, target->mix, command->id);
    if (!stage)
        return OUTCOME_FULL;

    if (command->access == ACCESS_SET)
        mix_set_stage(&world->mixes, target->mix, stage, command->number, command->seconds);
    else if (command->access == ACCESS_GET)
        command->number = stage->values.value;
    else
        command->number =
            kind_to_units(stage->kind, glide_at(&stage->input.contribution.n, world->clock.now));
    return OUTCOME_DONE;
}

static bool control_is_same(struct command *command, const struct model *from,
                            const struct model *to)
{
    return modulator_matches(command->id, from, to);
}

const struct handler stage_handler = {.run = access_stage, .recheck = control_is_same};

static enum outcome access_stages(struct command_context *context, struct command *command,
                                  struct target *target)
{
    struct stage_def *stages = command->list.items;
    if (command->access == ACCESS_SET) {
        bool has_room =
            mix_replace_stages(&context->world->mixes, target->mix, stages, command->list.count);
        return has_room ? OUTCOME_DONE : OUTCOME_FULL;
    }
    command->list.count = 0;
    LIST_EACH(struct stage, stage, &target->mix->stages, in_mix) {
        if (!stage->is_removed)
            stages[command->list.count++] = stage->values;
    }
    return OUTCOME_DONE;
}

/* A query's list has room for only as many controls as the old model had. */
static bool controls_are_same(struct command *command, const struct model *from,
                              const struct model *to)
{
    const struct stage_def *stages = command->list.items;
    if (command->access != ACCESS_SET)
        return to->names[NAMES_MODULATOR].count <= from->names[NAMES_MODULATOR].count;
    for (uint32_t i = 0; i < command->list.count; i++) {
        if (!modulator_matches(stages[i].control, from, to))
            return false;
    }
    return true;
}

const struct handler stages_handler = {.run = access_stages, .recheck = controls_are_same};
