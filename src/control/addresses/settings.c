/* The addresses of meters, and of the settings that effects and generators describe. */
#include "base/text.h"
#include <math.h>
#include <string.h>

#include "base/spelling.h"
#include "base/units.h"
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/analysis/loudness.h"
#include "control/dispatch/describe.h"
#include "control/dispatch/slots.h"

static struct scale setting_scale(const struct model *model, const struct address *row,
                                  const struct command *command)
{
    (void)row;
    return scale_of_setting(setting_of(model, command, command->setting));
}

static bool read_word(struct call *call, const struct foleyd_setting *setting, const char *typed)
{
    struct spelling spelling = spelling_start(typed, strlen(typed));
    for (int i = 0; setting->words[i]; i++) {
        call->command.number = i;
        if (ascii_casecmp(typed, setting->words[i]) == 0)
            return true;
        spelling_offer(&spelling, setting->words[i]);
    }
    return call_refuse(call, ERROR_UNKNOWN_NAME, "there is no %s \"%.127s\"%s", setting->name,
                       typed, spelling_hint(spelling.nearest).text);
}

static bool read_setting(struct call *call)
{
    const struct foleyd_setting *setting =
        setting_of(call->model, &call->command, call->command.setting);
    double number = 0;
    if (!call_expect(call, 1, 1, "one value"))
        return false;
    if (setting->unit == FOLEYD_UNIT_WORD && call->arguments[0].type == OSC_TEXT)
        return read_word(call, setting, call->arguments[0].text);
    if (!call_value(call, &number))
        return false;
    number = clamp(number, setting->min, setting->max);
    bool whole = setting->unit == FOLEYD_UNIT_WORD || setting->unit == FOLEYD_UNIT_FLAG;
    call->command.number = whole ? round(number) : number;
    return true;
}

static void answer_setting(const struct reply *reply)
{
    const struct command *command = reply->command;
    const struct foleyd_setting *setting = setting_of(reply->model, command, command->setting);
    struct osc_argument value = osc_float(command->number);
    if (setting->unit == FOLEYD_UNIT_WORD)
        value = osc_text(setting->words[(int)command->number]);
    else if (setting->unit == FOLEYD_UNIT_FLAG)
        value = osc_int(command->number);
    reply_value(reply, value);
}

static void describe_setting(struct call *call, struct description *description)
{
    static const char *const units[FOLEYD_UNIT_WORD + 1] = {[FOLEYD_UNIT_SECONDS] = "s",
                                                            [FOLEYD_UNIT_HZ] = "Hz",
                                                            [FOLEYD_UNIT_DB] = "dB",
                                                            [FOLEYD_UNIT_LEVEL] = "dB"};
    const struct foleyd_setting *setting =
        setting_of(call->model, &call->command, call->command.setting);
    description->unit = units[setting->unit];
    if (setting->unit == FOLEYD_UNIT_WORD) {
        description->types = "s";
        description->words = setting->words;
        while (setting->words[description->choice_count])
            description->choice_count++;
    } else {
        description->types = setting->unit == FOLEYD_UNIT_FLAG ? "i" : "f";
        description_set_range(description, setting->min, setting->max);
    }
}

const struct value_type setting_type = {.describe = describe_setting,
                                        .read = read_setting,
                                        .answer = answer_setting,
                                        .scale = setting_scale};

static bool ask_debug(struct call *call)
{
    return call_queue(
        call, (struct attachment){&(struct generator_debug){0}, sizeof(struct generator_debug)});
}

static void answer_debug(const struct reply *reply)
{
    const struct modulator_def *def =
        model_definition(reply->model, NAMES_MODULATOR, reply->command->id);
    const struct foleyd_generator *type = def->generator.type;
    const struct generator_debug *debug = reply->attachment;
    struct osc_argument pairs[8 + 2 * FOLEYD_MAX_DEBUG_VALUES] = {
        osc_text("type"),        osc_text(type->name), osc_text("running"),
        osc_int(debug->running), osc_text("seconds"),  osc_float(debug->seconds),
        osc_text("value"),       osc_float(debug->n),
    };
    uint32_t count = 8;
    for (int i = 0; type->debug && type->debug_names[i]; i++) {
        pairs[count++] = osc_text(type->debug_names[i]);
        pairs[count++] = osc_float(isfinite(debug->values[i]) ? debug->values[i] : 0);
    }
    reply_send(reply, pairs, reply_fit(reply, pairs, count) & ~1u);
}

const struct value_type debug_type = {.ask = ask_debug, .answer = answer_debug};

static struct osc_argument meter_level(float amplitude, enum taper taper)
{
    float db = db_from_gain(amplitude);
    struct scale scale = {.type = SCALE_AMPLITUDE};
    return osc_float(taper == TAPER_NONE ? db : scale_from_units(&scale, taper, db));
}

static void answer_meter(const struct reply *reply)
{
    struct levels levels = reply->command->levels;
    struct osc_argument values[] = {meter_level(levels.peak, reply->request->taper),
                                    meter_level(levels.rms, reply->request->taper)};
    reply_send(reply, values, COUNT_OF(values));
}

static void describe_meter(struct call *call, struct description *description)
{
    (void)call;
    description->unit = "dB";
}

const struct value_type meter_type = {
    .types = "ff", .describe = describe_meter, .answer = answer_meter};

static void answer_loudness(const struct reply *reply)
{
    struct loudness_levels lufs = loudness_read(reply_services(reply)->loudness);
    struct osc_argument values[] = {osc_float(lufs.momentary), osc_float(lufs.short_term),
                                    osc_float(lufs.integrated)};
    reply_send(reply, values, COUNT_OF(values));
}

const struct value_type loudness_type = {.types = "fff", .answer = answer_loudness};
