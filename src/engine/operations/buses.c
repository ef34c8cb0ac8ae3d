#include "engine/operations/operations.h"
#include "engine/state.h"

enum outcome access_send(struct engine *engine, struct command *command,
                         const struct target *target)
{
    struct send *send = &target->bus->sends[command->id];
    if (command->access == ACCESS_SET) {
        send->level = command->number;
        ramp_aim(&send->ramp, gain_from_db(send->level),
                 target->bus->sounding ? engine->refresh.jump_blocks : 0);
    }
    command->number = send->level;
    return OUTCOME_DONE;
}

enum outcome access_effect(struct engine *engine, struct command *command,
                           const struct target *target)
{
    struct effect *effect = target->bus->rack.effects;
    while (effect->def != &target->bus->def->strip.effects[command->id])
        effect++;
    bool sets = command->access == ACCESS_SET;
    if (command->setting == SETTING_BYPASS) {
        effect->bypass = sets ? command->number != 0 : effect->bypass;
        command->number = effect->bypass;
    } else if (command->access == ACCESS_GET_NOW) {
        refresh_world(engine);
        command->number = effect_setting(engine, effect, command->setting, NULL);
    } else {
        float *setting = &effect->settings[command->setting];
        *setting = sets ? (float)command->number : *setting;
        command->number = *setting;
    }
    return OUTCOME_DONE;
}

enum outcome tell_meter(struct engine *engine, struct command *command, const struct target *target)
{
    command->levels = meter_read(engine, &target->bus->meter);
    return OUTCOME_DONE;
}
