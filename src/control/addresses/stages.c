#include "control/addresses/stages.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/units.h"
#include "control/addresses/call.h"
#include "control/state.h"

enum { CONTROL, VALUE, ATTACK, RELEASE, ARGUMENTS_PER_STAGE };

static void warn_of_unknown(const struct call *call, struct span name)
{
    char warning[EXPLANATION_BYTES];
    snprintf(warning, sizeof warning, "there is no control \"%.127s\", so its stage is left out",
             name.text);
    error_log(call->delivery->control, call->address, warning);
}

/* An unknown control is left out, as in a profile, so that a capture suits a changed project. */
static bool read_stage(struct call *call, uint32_t first, struct stage_def *stages)
{
    char digits[DIGITS_BYTES];
    struct span name;
    double value = 0, attack = 0, release = 0;
    if (!call_name(call, first + CONTROL, digits, &name) ||
        !call_number(call, first + VALUE, &value) || !call_number(call, first + ATTACK, &attack) ||
        !call_number(call, first + RELEASE, &release))
        return false;
    uint32_t id = names_find(&call->model->names[NAMES_ADDRESS], name.text, name.length);
    const struct modulator_def *def = model_definition(call->model, NAMES_ADDRESS, id);
    if (def)
        stages[call->command.list.count++] = (struct stage_def){
            def->id, (float)clamp(value, def->kind->min, def->kind->max),
            (float)clamp(attack, 0, MOST_SECONDS), (float)clamp(release, 0, MOST_SECONDS)};
    else
        warn_of_unknown(call, name);
    return true;
}

static bool make_replace(struct call *call)
{
    uint32_t count = call->count / ARGUMENTS_PER_STAGE, whole = count * ARGUMENTS_PER_STAGE;
    if (!call_expect(call, whole, whole,
                     "a control, a value, an attack and a release for each stage"))
        return false;
    struct stage_def *stages = calloc(count + 1, sizeof *stages);
    if (!stages)
        return call_refuse(call, ERROR_LIMIT, "the daemon is out of memory");
    bool is_good = true;
    call->command.list.count = 0;
    for (uint32_t i = 0; is_good && i < count; i++)
        is_good = read_stage(call, i * ARGUMENTS_PER_STAGE, stages);
    is_good = is_good && call_queue(call, (struct attachment){stages, count * sizeof *stages});
    free(stages);
    return is_good;
}

const struct value_type replace_type = {.types = "sfff", .make = make_replace};

static void record(struct control *control, uint32_t mix, const struct stage_def *stages,
                   uint32_t count)
{
    const struct model *model = control->model;
    struct osc_argument *arguments = calloc(count + 1, ARGUMENTS_PER_STAGE * sizeof *arguments);
    if (!arguments)
        return;
    for (uint32_t i = 0; i < count; i++) {
        const struct modulator_def *def =
            model_definition(model, NAMES_MODULATOR, stages[i].control);
        struct osc_argument *stage = &arguments[i * ARGUMENTS_PER_STAGE];
        stage[CONTROL] = osc_text(model_name(model, NAMES_ADDRESS, def->control.address));
        stage[VALUE] = osc_float(stages[i].value);
        stage[ATTACK] = osc_float(stages[i].attack);
        stage[RELEASE] = osc_float(stages[i].release);
    }
    char address[OSC_MAX_ADDRESS];
    snprintf(address, sizeof address, "/mix/%s/replace", model_name(model, NAMES_MIX, mix));
    outbox_record(control, &(struct osc_message){address, arguments, count * ARGUMENTS_PER_STAGE});
    free(arguments);
}

void stages_queue(struct control *control, struct request request, const char *address,
                  uint32_t mix, const struct stage_def *stages, uint32_t count)
{
    struct command command = {
        .operation = OP_STAGES,
        .scope = SCOPE_MIX,
        .play = NO_ID,
        .emitter = NO_ID,
        .subject = mix,
        .list.count = count,
    };
    if (outbox_add(control, &command, request, address,
                   (struct attachment){stages, count * sizeof *stages}))
        record(control, mix, stages, count);
}
