#include "control/inbox.h"

#include <stdio.h>

#include "base/spelling.h"
#include "base/text.h"
#include "control/addresses/slots.h"
#include "control/state.h"

static const char *const end_reasons[] = {[END_FINISHED] = "finished",
                                          [END_STOPPED] = "stopped",
                                          [END_STOLEN] = "stolen",
                                          [END_RUNAWAY] = "runaway"};
static const char *const drop_reasons[] = {[DROP_LIMIT] = "limit",
                                           [DROP_COOLDOWN] = "cooldown",
                                           [DROP_POOL] = "pool",
                                           [DROP_PAUSED] = "paused"};

static void count_beat(const struct event_def *event, uint32_t beat,
                       struct osc_argument *bar_and_beat)
{
    uint32_t bar = beat / event->tempo.beats;
    bar_and_beat[0] = osc_int(bar + 1);
    bar_and_beat[1] = osc_int(beat % event->tempo.beats + 1);
}

static void notify(struct control *control, const struct report *report)
{
    const struct model *model = control->model;
    struct osc_argument arguments[3] = {osc_text(handles_name(&control->plays, report->play)),
                                        osc_text(model_name(model, NAMES_EVENT, report->event))};
    char path[1024];
    switch (report->type) {
    case REPORT_STARTED:
        subscribers_notify(control, NOTICE_STARTED, arguments, 2);
        break;
    case REPORT_CLIP:
        text_clean(path, sizeof path, model_name(model, NAMES_CLIP, report->detail), true);
        arguments[1] = osc_text(path);
        subscribers_notify(control, NOTICE_CLIP, arguments, 2);
        break;
    case REPORT_MARKER:
        arguments[1] = osc_text(model_name(model, NAMES_LABEL, report->detail));
        subscribers_notify(control, NOTICE_MARKER, arguments, 2);
        break;
    case REPORT_BEAT:
        count_beat(model_definition(report->model, NAMES_EVENT, report->event), report->detail,
                   arguments + 1);
        subscribers_notify(control, NOTICE_BEAT, arguments, 3);
        break;
    case REPORT_ENDED:
        arguments[2] = osc_text(end_reasons[report->detail]);
        subscribers_notify(control, NOTICE_ENDED, arguments, 3);
        break;
    case REPORT_DROPPED:
        arguments[2] = osc_text(drop_reasons[report->detail]);
        subscribers_notify(control, NOTICE_DROPPED, arguments, 3);
        break;
    default:
        break;
    }
}

static void take_notice(struct control *control, const struct report *report)
{
    if (report->type == REPORT_POSTED)
        handles_hold_for_play(&control->plays, report->play, report->event);
    else if (report->type == REPORT_RECENTLY_ENDED || report->type == REPORT_EXHAUSTED)
        eavesdrop_take_report(control, report);
    else if (report->type == REPORT_RETIRED)
        reloads_retire(control, report->version);
    else if (control->members.count > 0 && report->type >= REPORT_MIX)
        feedback_note_report(control, report);
    else if (control->members.count > 0)
        notify(control, report);
    leases_note_report(control, report);
    if (control->hooks.capture)
        capture_report(control, report);
    if (report->type == REPORT_ENDED || report->type == REPORT_DROPPED)
        handles_release(&control->plays, report->play);
}

static const char *what_is_absent(const struct command *command)
{
    return command->scope == SCOPE_EMITTER    ? "there is no such emitter"
           : command->scope == SCOPE_LISTENER ? "there is no such listener"
                                              : "the mix has no stage for this control";
}

static const char *what_is_full(const struct command *command)
{
    return command->operation == OP_POST      ? "posts are coming faster than they can be reported"
           : command->operation == OP_ROUTING ? "too many buses have been rerouted"
           : command->scope == SCOPE_MIX      ? "clients have added 65,536 stages"
           : command->scope == SCOPE_PLAY     ? "there is no room for more values on plays"
                                              : "emitters hold 262,144 values";
}

static void explain(const struct reply *reply)
{
    const struct command *command = reply->command;
    if (command->outcome == OUTCOME_FULL)
        reply_error(reply, ERROR_LIMIT, what_is_full(command));
    else if (command->from_pattern)
        return;
    else if (command->outcome == OUTCOME_OUTDATED)
        reply_error(reply, ERROR_UNKNOWN_NAME,
                    "a reload has changed what this names since it was sent");
    else if (command->outcome == OUTCOME_ENDED)
        reply_error(reply, ERROR_ENDED, "no play has this name; it may have ended");
    else if (command->outcome == OUTCOME_ABSENT)
        reply_error(reply, ERROR_UNKNOWN_NAME, what_is_absent(command));
    else if (command->outcome == OUTCOME_NOT_CARRIED)
        reply_error(reply, ERROR_UNKNOWN_NAME, NOT_CARRIED_EXPLANATION);
    else if (command->outcome == OUTCOME_HELD)
        reply_error(reply, ERROR_HELD,
                    "the play holds this parameter at the value it started with");
}

/* A play and an emitter each hold their own name for as long as they live. */
static void settle_holds(struct control *control, const struct command *command)
{
    bool done = command->outcome == OUTCOME_DONE;
    if (command->operation == OP_POST && !done)
        handles_release(&control->plays, command->play);
    if (command->made_emitter)
        handles_hold(&control->emitters, command->emitter);
    if (command->operation == OP_REMOVE && command->scope == SCOPE_EMITTER && done)
        handles_release(&control->emitters, command->emitter);
    outbox_release_holds(control, command);
}

static void conclude(const struct reply *reply)
{
    if (reply->row->type->conclude)
        reply->row->type->conclude(reply);
    if (reply->control->members.count > 0)
        feedback_note_command(reply);
}

static void tell_refusal(const struct reply *reply, const struct request *request)
{
    struct control *control = reply->control;
    const char *explanation = reply->attachment;
    char with_hint[EXPLANATION_BYTES];
    if (request->misspelling.slot != SLOT_NONE && error_would_be_told(control, reply->client)) {
        const char *nearest = suggestions_find(&control->suggestions, control->model,
                                               request->misspelling, explanation);
        snprintf(with_hint, sizeof with_hint, "%s%s", explanation, spelling_hint(nearest).text);
        explanation = with_hint;
    }
    reply_error(reply, request->refusal, explanation);
}

static void answer(struct control *control, const struct shipment *shipment, uint32_t index,
                   int64_t ran_at)
{
    const struct request *request = &shipment->requests[index];
    const struct command *command = &shipment->batch.commands[index];
    struct reply reply = {
        .control = control,
        .client = &request->client,
        .address = shipment->bytes + request->address_at,
        .command = command,
        .attachment = shipment->bytes + request->attachment_at,
        .row = request->row,
        .model = shipment->batch.model,
        .taper = request->taper,
        .motive = request->motive,
    };
    bool is_wanted = request->motive != MOTIVE_CHANGE || feedback_is_wanted(&reply);
    if (!request->row)
        tell_refusal(&reply, request);
    else if (command->outcome != OUTCOME_DONE)
        explain(&reply);
    else if (command->access == ACCESS_SET)
        conclude(&reply);
    else if (is_wanted)
        request->row->type->answer(&reply);

    if (request->row && command->access == ACCESS_SET && command->outcome <= OUTCOME_SKIPPED)
        leases_note_command(&reply, request);
    if (control->hooks.capture)
        capture_command(&reply, ran_at,
                        request->record_size ? shipment->bytes + request->record_at : NULL,
                        request->record_size);
    settle_holds(control, command);
    if (request->room)
        lobby_unblock(request->room);
}

static void take_part(struct control *control, struct shipment *shipment, uint32_t delay)
{
    struct ring *reports = &control->link->reports;
    while (shipment->answered < shipment->batch.count) {
        const struct command *command = &shipment->batch.commands[shipment->answered];
        struct report report;
        while (ring_popped(reports) != command->reports_before && ring_pop(reports, &report))
            take_notice(control, &report);
        answer(control, shipment, shipment->answered++, shipment->batch.ran_at + delay);
        if (command->ends_part)
            return;
    }
    outbox_retire(&control->outbox, shipment);
}

void inbox_drain(struct control *control)
{
    struct report report;
    while (ring_pop(&control->link->reports, &report)) {
        if (report.type == REPORT_BATCH)
            take_part(control, CONTAINER_OF(report.batch, struct shipment, batch), report.detail);
        else
            take_notice(control, &report);
    }
}
