/* The sends, effects and meters of buses. */
#include "engine/operations/handler.h"

static const struct channel_strip *strip_in(const struct model *model,
                                            const struct command *command)
{
    const struct bus_def *def = model_definition(model, NAMES_BUS, command->subject);
    return &def->strip;
}

static enum outcome access_send(struct command_context *context, struct command *command,
                                struct target *target)
{
    if (command->access == ACCESS_SET)
        bus_set_send(&context->world->buses, target->bus, command->id, command->number);
    command->number = target->bus->send_levels[command->id];
    return OUTCOME_DONE;
}

static bool find_send_again(struct command *command, const struct model *from,
                            const struct model *to)
{
    uint32_t receiver = strip_in(from, command)->sends[command->id].bus;
    command->id = channel_strip_find_send(strip_in(to, command), receiver);
    return command->id != NO_ID;
}

const struct handler send_handler = {.run = access_send, .recheck = find_send_again};

static enum outcome access_effect(struct command_context *context, struct command *command,
                                  struct target *target)
{
    struct buses *buses = &context->world->buses;
    struct bus_effect *effect = &target->bus->effects[command->id];
    if (command->setting == SETTING_BYPASS) {
        if (command->access == ACCESS_SET)
            effect->in_mixer->bypass = command->number != 0;
        command->number = effect->in_mixer->bypass;
    } else if (command->access == ACCESS_GET_NOW) {
        command_update_values(command, context->world);
        bus_effect_update(buses, effect);
        command->number = effect->in_mixer->settings[command->setting];
    } else {
        if (command->access == ACCESS_SET) {
            effect->settings[command->setting] = (float)command->number;
            bus_effect_update(buses, effect);
        }
        command->number = effect->settings[command->setting];
    }
    return OUTCOME_DONE;
}

static bool find_effect_again(struct command *command, const struct model *from,
                              const struct model *to)
{
    const struct effect_def *effect = &strip_in(from, command)->effects[command->id];
    command->id = channel_strip_find_effect(strip_in(to, command), effect);
    return command->id != NO_ID;
}

const struct handler effect_handler = {.run = access_effect, .recheck = find_effect_again};

static enum outcome tell_meter(struct command_context *context, struct command *command,
                               struct target *target)
{
    const struct mixer *mixer = &context->world->mixer;
    struct meter_levels levels =
        meter_read(&target->bus->in_mixer->meter, &mixer->format, mixer->frame);
    command->levels = (struct levels){levels.peak, levels.rms};
    return OUTCOME_DONE;
}

const struct handler meter_handler = {.run = tell_meter, .recheck = needs_no_recheck};
