#include "control/reports.h"

#include <stdio.h>

#include "control/feedback/changed_addresses.h"
#include "control/feedback/notices.h"
#include "control/replies/failures.h"
#include "os/log.h"

enum { POOL_WARNING_SECONDS = 60 };

static void warn_of_pool(struct report_reader *reader)
{
    const struct host *host = reader->dispatcher->host;
    int64_t now = host_now(host);
    if (now < reader->next_pool_warning)
        return;
    reader->next_pool_warning = now + (int64_t)POOL_WARNING_SECONDS * host->link->rate;
    log_warning("the pool of %u players is exhausted, so the faintest spatial plays are virtual; "
                "acoustics.settings.max_players sets its size",
                reader->dispatcher->registry->model->acoustics.max_players);
}

static void set_poster(struct registry *registry, uint32_t play, const struct client *poster)
{
    struct handle *handle = handles_with_key(&registry->plays, play);
    if (handle)
        handle->poster = *poster;
}

static void take_posted(struct registry *registry, const struct report *report)
{
    handles_hold_for_play(&registry->plays, report->play, report->event);
    const struct handle *parent = handles_with_key(&registry->plays, report->detail);
    if (parent)
        set_poster(registry, report->play, &parent->poster);
}

/* The streamer has logged the file, with the cause. */
static void tell_of_unreadable(struct dispatcher *dispatcher, const struct report *report)
{
    const struct registry *registry = dispatcher->registry;
    const struct handle *play = handles_with_key(&registry->plays, report->play);
    char address[ERROR_ADDRESS_BYTES], explanation[EXPLANATION_BYTES];
    if (!play)
        return;
    snprintf(address, sizeof address, "/post/%s",
             model_name(registry->model, NAMES_EVENT, report->event));
    snprintf(explanation, sizeof explanation,
             "cannot read \"%s\", so it is skipped; the log says why",
             model_name(registry->model, NAMES_CLIP, report->detail));
    error_reply(dispatcher->errors, &play->poster, ERROR_IO, address, explanation);
}

static void take_report(struct report_reader *reader, const struct report *report)
{
    struct dispatcher *dispatcher = reader->dispatcher;
    struct registry *registry = dispatcher->registry;
    if (trace_take_report(&reader->trace, report))
        return;
    if (report->type == REPORT_POSTED) {
        take_posted(registry, report);
    } else if (report->type == REPORT_UNREADABLE) {
        tell_of_unreadable(dispatcher, report);
    } else if (report->type == REPORT_RECENTLY_ENDED) {
        hear_query_note_ended(reader->hear_query, registry, report);
    } else if (report->type == REPORT_EXHAUSTED) {
        warn_of_pool(reader);
    } else if (report->type == REPORT_RETIRED) {
        project_versions_retire(reader->versions, report->version);
    } else if (dispatcher->sessions->count > 0 && report->type != REPORT_LATE) {
        if (report->type >= REPORT_MIX)
            feedback_mark_report(reader->feedback, report);
        else
            feedback_notify_report(reader->feedback, report);
    }
    leases_note_report(reader->leases, report);
    if (dispatcher->host->hooks.capture)
        capture_report(reader->capture, report);
    if (report->type == REPORT_ENDED || report->type == REPORT_DROPPED)
        handles_release(&registry->plays, report->play);
}

static void finish_set(struct report_reader *reader, const struct reply *reply)
{
    const struct value_type *type = reply->request->row->type;
    if (command_traits(reply->command)->starts_play)
        set_poster(reader->dispatcher->registry, reply->command->play, reply->client);
    if (type->finish)
        type->finish(reply);
    if (reader->dispatcher->sessions->count > 0)
        feedback_mark_command(reader->feedback, reply);
}

static void take_command(struct report_reader *reader, const struct pending_batch *pending,
                         uint32_t index, int64_t ran_at)
{
    const struct request *request = &pending->requests[index];
    const struct command *command = &pending->batch.commands[index];
    struct reply reply = {
        .dispatcher = reader->dispatcher,
        .client = &request->client,
        .address = pending->bytes + request->address_at,
        .command = command,
        .request = request,
        .attachment = pending->bytes + request->attachment_at,
        .model = pending->batch.model,
    };
    bool is_wanted = request->requester != REQUESTER_CHANGE ||
                     feedback_take_answer(reader->feedback, reply.client, reply.address);
    if (!request->row)
        reply_refusal(&reply);
    else if (command->outcome != OUTCOME_DONE)
        reply_failure(&reply);
    else if (command->access == ACCESS_SET)
        finish_set(reader, &reply);
    else if (is_wanted)
        request->row->type->answer(&reply);

    if (request->row && command->access == ACCESS_SET && command->outcome <= OUTCOME_SKIPPED)
        leases_note_command(reader->leases, &reply);
    if (reader->dispatcher->host->hooks.capture)
        capture_command(reader->capture, &reply, ran_at,
                        request->record_size ? pending->bytes + request->record_at : NULL);
    command_queue_finish(reader->dispatcher->queue, command, request);
}

/* The reports that the engine made between two commands are taken between their replies. */
static void take_batch_part(struct report_reader *reader, struct pending_batch *pending,
                            uint32_t delay)
{
    struct ring *reports = &reader->dispatcher->host->link->reports;
    while (pending->answered < pending->batch.count) {
        const struct command *command = &pending->batch.commands[pending->answered];
        struct report report;
        while (ring_popped(reports) != command->reports_before && ring_pop(reports, &report))
            take_report(reader, &report);
        take_command(reader, pending, pending->answered++, pending->batch.ran_at + delay);
        if (command->ends_part)
            return;
    }
    command_queue_retire(reader->dispatcher->queue, pending);
}

void reports_drain(struct report_reader *reader)
{
    struct report report;
    while (ring_pop(&reader->dispatcher->host->link->reports, &report)) {
        if (report.type == REPORT_BATCH)
            take_batch_part(reader, CONTAINER_OF(report.batch, struct pending_batch, batch),
                            report.detail);
        else
            take_report(reader, &report);
    }
    trace_poll(&reader->trace);
}
