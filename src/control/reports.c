#include "control/reports.h"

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

static void take_report(struct report_reader *reader, const struct report *report)
{
    struct dispatcher *dispatcher = reader->dispatcher;
    struct registry *registry = dispatcher->registry;
    if (report->type == REPORT_POSTED) {
        handles_hold_for_play(&registry->plays, report->play, report->event);
    } else if (report->type == REPORT_RECENTLY_ENDED) {
        hear_query_note_ended(reader->hear_query, registry, report);
    } else if (report->type == REPORT_EXHAUSTED) {
        warn_of_pool(reader);
    } else if (report->type == REPORT_RETIRED) {
        reloads_retire(reader->reloads, report->version);
    } else if (dispatcher->sessions->count > 0) {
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
}
