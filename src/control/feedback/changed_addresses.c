#include "control/feedback/changed_addresses.h"

#include <stdarg.h>
#include <stdio.h>

#include "osc/packet.h"

PRINTF_LIKE(3, 4)
static void mark(struct feedback *feedback, const struct client *setter, const char *format, ...)
{
    char address[OSC_MAX_ADDRESS];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(address, sizeof address, format, arguments);
    va_end(arguments);
    feedback_mark(feedback, address, NULL, setter);
}

static void mark_mix(struct feedback *feedback, uint32_t mix)
{
    const struct model *model = feedback->dispatcher->registry->model;
    mark(feedback, NULL, "/mix/%s/active", model_name(model, NAMES_MIX, mix));
}

/* The part is the word in the address: "stage", "attack" or "release". */
static void mark_stage(struct feedback *feedback, const struct reply *reply, uint32_t control,
                       const char *part)
{
    const struct model *model = reply->model;
    const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, control);
    if (def && def->type == MODULATOR_CONTROL)
        mark(feedback, NULL, "/mix/%s/%s/%s", model_name(model, NAMES_MIX, reply->command->subject),
             part, model_name(model, NAMES_ADDRESS, def->control.address));
}

static void mark_stage_times(struct feedback *feedback, const struct reply *reply, uint32_t control)
{
    mark_stage(feedback, reply, control, "attack");
    mark_stage(feedback, reply, control, "release");
}

static void mark_variable(struct feedback *feedback, uint32_t play, uint32_t emitter, uint32_t id,
                          const struct client *setter)
{
    const struct registry *registry = feedback->dispatcher->registry;
    const struct variable_def *def = model_definition(registry->model, NAMES_VARIABLE, id);
    const char *word = def && def->type == VARIABLE_SELECTOR ? "selector" : "param";
    const char *name = model_name(registry->model, NAMES_VARIABLE, id);
    if (play != NO_ID)
        mark(feedback, setter, "/play/%s/%s/%s", handles_name(&registry->plays, play), word, name);
    else if (emitter != NO_ID)
        mark(feedback, setter, "/emitter/%s/%s/%s", handles_name(&registry->emitters, emitter),
             word, name);
    else
        mark(feedback, setter, "/%s/%s", word, name);
}

/* Only a set at a value's own address is kept from its sender: a button that clears a value must
 * move the fader beside it. */
void feedback_mark_command(struct feedback *feedback, const struct reply *reply)
{
    const struct command *command = reply->command;
    const struct address *row = reply->request->row;
    enum changed_value changes = command_traits(command)->changes;
    const char *path = reply->address + prefixes_of(reply->address).length;
    bool is_value = row->form == FORM_VALUE;
    const struct client *setter =
        is_value && reply->request->requester == REQUESTER_CLIENT ? reply->client : NULL;
    if (changes == CHANGES_VARIABLE) {
        mark_variable(feedback, command->play, command->emitter, command->id, setter);
    } else if (command->with_post) {
        mark(feedback, setter, "/play/%s%s",
             handles_name(&feedback->dispatcher->registry->plays, command->play),
             strrchr(row->shape, '/'));
    } else if (is_value) {
        feedback_mark(feedback, path, row->needs_keyword ? row->keyword : NULL, setter);
    } else if (changes == CHANGES_CONTROL) {
        feedback_mark(feedback, path + strlen("/clear"), NULL, NULL);
    } else if (changes == CHANGES_MIX_ACTIVE) {
        mark_mix(feedback, command->subject);
    } else if (changes == CHANGES_STAGE) {
        mark_stage(feedback, reply, command->id, "stage");
    } else if (changes == CHANGES_ALL_STAGES) {
        for (uint32_t id = 0; id < reply->model->names[NAMES_MODULATOR].count; id++) {
            mark_stage(feedback, reply, id, "stage");
            mark_stage_times(feedback, reply, id);
        }
    }
    if (command->made_stage)
        mark_stage_times(feedback, reply, command->id);
}

void feedback_mark_report(struct feedback *feedback, const struct report *report)
{
    const struct handles *plays = &feedback->dispatcher->registry->plays;
    if (report->type == REPORT_VARIABLE)
        mark_variable(feedback, NO_ID, report->emitter, report->detail, NULL);
    else if (report->type == REPORT_PAUSED)
        mark(feedback, NULL, "/play/%s/paused", handles_name(plays, report->play));
    else if (report->type == REPORT_MIX && report->play == NO_ID)
        mark_mix(feedback, report->detail);
}
