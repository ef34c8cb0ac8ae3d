/* Tells which addresses a command or a report has given new values. */
#include <stdarg.h>
#include <stdio.h>

#include "control/addresses/address.h"
#include "control/state.h"

PRINTF_LIKE(3, 4)
static void mark(struct control *control, const struct client *setter, const char *format, ...)
{
    char address[OSC_MAX_ADDRESS];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(address, sizeof address, format, arguments);
    va_end(arguments);
    changes_mark(control, address, setter);
}

static void mark_mix(struct control *control, uint32_t mix)
{
    mark(control, NULL, "/mix/%s/active", model_name(control->model, NAMES_MIX, mix));
}

static void mark_stage(const struct reply *reply, uint32_t control)
{
    const struct model *model = reply->model;
    const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, control);
    if (def && def->type == MODULATOR_CONTROL)
        mark(reply->control, NULL, "/mix/%s/stage/%s",
             model_name(model, NAMES_MIX, reply->command->subject),
             model_name(model, NAMES_ADDRESS, def->control.address));
}

static void mark_variable(struct control *control, uint32_t play, uint32_t emitter, uint32_t id,
                          const struct client *setter)
{
    const struct variable_def *def = model_definition(control->model, NAMES_VARIABLE, id);
    const char *word = def && def->type == VARIABLE_SELECTOR ? "selector" : "param";
    const char *name = model_name(control->model, NAMES_VARIABLE, id);
    if (play != NO_ID)
        mark(control, setter, "/play/%s/%s/%s", handles_name(&control->plays, play), word, name);
    else if (emitter != NO_ID)
        mark(control, setter, "/emitter/%s/%s/%s", handles_name(&control->emitters, emitter), word,
             name);
    else
        mark(control, setter, "/%s/%s", word, name);
}

/* Only a set at a value's own address is kept from its sender: a button that clears a value must
 * move the fader beside it. */
void feedback_note_command(const struct reply *reply)
{
    struct control *control = reply->control;
    const struct command *command = reply->command;
    const char *path = reply->address + prefixes_of(reply->address).length;
    bool is_value = reply->row->form == FORM_VALUE;
    const struct client *setter = is_value && reply->motive == MOTIVE_CLIENT ? reply->client : NULL;
    if (command->operation == OP_VARIABLE || command->operation == OP_CLEAR_VARIABLE) {
        mark_variable(control, command->play, command->emitter, command->id, setter);
    } else if (command->with_post) {
        mark(control, setter, "/play/%s%s", handles_name(&control->plays, command->play),
             strrchr(reply->row->shape, '/'));
    } else if (is_value) {
        changes_mark(control, path, setter);
    } else if (command->operation == OP_CLEAR_CONTROL) {
        changes_mark(control, path + strlen("/clear"), NULL);
    } else if (command->operation == OP_MIX_ACTIVE) {
        mark_mix(control, command->subject);
    } else if (command->operation == OP_STAGE) {
        mark_stage(reply, command->id);
    } else if (command->operation == OP_STAGES || command->operation == OP_RESET_MIX) {
        for (uint32_t id = 0; id < reply->model->names[NAMES_MODULATOR].count; id++)
            mark_stage(reply, id);
    }
}

void feedback_note_report(struct control *control, const struct report *report)
{
    if (report->type == REPORT_VARIABLE)
        mark_variable(control, NO_ID, report->emitter, report->detail, NULL);
    else if (report->type == REPORT_PAUSED)
        mark(control, NULL, "/play/%s/paused", handles_name(&control->plays, report->play));
    else if (report->type == REPORT_MIX && report->play == NO_ID)
        mark_mix(control, report->detail);
}
