/* Controls and stages, whose ranges are those of their kinds. */
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "control/addresses/call.h"

static bool read_control(struct call *call)
{
    const struct modulator_def *def =
        model_definition(call->model, NAMES_MODULATOR, call->command.id);
    double number = 0;
    if (!call_expect(call, 1, 2, GLIDE_USAGE) || !call_number(call, 0, &number))
        return false;
    call->command.number = fmin(fmax(number, def->control.kind->min), def->control.kind->max);
    return call_glide(call);
}

const struct value_type control_type = {.read = read_control, .answer = answer_number};

static bool read_kind(struct call *call, uint32_t index, const struct kind **kind)
{
    const struct osc_argument *argument = &call->arguments[index];
    for (int i = 0; i < MODULATED_COUNT && argument->type == OSC_TEXT; i++) {
        *kind = &built_in_kinds[i];
        if (strcasecmp(argument->text, (*kind)->name) == 0)
            return true;
    }
    return call_refuse(call, ERROR_UNKNOWN_NAME,
                       "the kinds are volume, pitch, lowpass and highpass");
}

static bool set_matching_stages(const struct call *call, const struct pattern *pattern,
                                const struct kind *kind)
{
    const struct names *addresses_of_controls = &call->model->names[NAMES_ADDRESS];
    for (uint32_t id = 0; id < addresses_of_controls->count; id++) {
        const struct modulator_def *def = model_definition(call->model, NAMES_ADDRESS, id);
        char address[NAME_MAX_BYTES + 2];
        snprintf(address, sizeof address, "/%s", addresses_of_controls->texts[id]);
        if (!def || (kind && def->control.kind != kind) || !pattern_matches(pattern, address))
            continue;
        struct call stage = *call;
        stage.command.id = def->id;
        stage.command.from_pattern = true;
        if (!read_control(&stage) || !call_queue(&stage, (struct attachment){0}))
            return false;
    }
    return true;
}

static bool make_stage_filter(struct call *call)
{
    const struct kind *kind = NULL;
    char text[PATTERN_BYTES];
    struct pattern pattern;
    double number = 0;
    if (!call_expect(call, 2, 4, "a pattern and a value, and perhaps seconds and a kind") ||
        !call_pattern(call, text, &pattern) || (call->count == 4 && !read_kind(call, 3, &kind)))
        return false;
    call->arguments++;
    call->count = MIN(call->count - 1, 2);
    return call_number(call, 0, &number) && call_glide(call) &&
           set_matching_stages(call, &pattern, kind);
}

const struct value_type stage_filter_type = {.make = make_stage_filter};
