#include "control/feedback/trace.h"

#include <stdio.h>
#include <string.h>

#include "control/analysis/explanation.h"
#include "control/feedback/notices.h"
#include "os/log.h"

enum { MOST_ARGUMENTS = 8 };

static const struct host *host_of(const struct trace *trace)
{
    return trace->feedback->dispatcher->host;
}

/* Reports have room for only the low bits of a frame, which is never hours old. */
static int64_t frame_of(const struct trace *trace, const struct report *report)
{
    int64_t now = host_now(host_of(trace));
    return now + (int32_t)(report->detail - (uint32_t)now);
}

/* A float would lose the milliseconds within hours. */
static struct osc_argument milliseconds(const struct trace *trace, int64_t frame)
{
    return osc_int((double)((frame * 1000 / host_of(trace)->link->rate) & INT32_MAX));
}

static void send(const struct trace *trace, const char *kind, int64_t frame,
                 const struct osc_argument *rest, uint32_t count)
{
    struct osc_argument arguments[MOST_ARGUMENTS] = {osc_text(kind), milliseconds(trace, frame)};
    memcpy(arguments + 2, rest, count * sizeof *rest);
    feedback_notify(trace->feedback, NOTICE_TRACE, arguments, 2 + count);
}

static struct osc_argument id_of(const struct report *stamp)
{
    return osc_int(stamp->stamp.serial & INT32_MAX);
}

static void send_of_play(const struct trace *trace, const char *kind, const char *text,
                         const struct osc_argument *extra)
{
    const struct registry *registry = trace->feedback->dispatcher->registry;
    const struct report *stamp = &trace->stamp;
    struct osc_argument rest[] = {
        id_of(stamp),
        osc_text(handles_name(&registry->plays, stamp->play)),
        osc_text(model_name(registry->model, NAMES_EVENT, stamp->event)),
        osc_text(handles_name(&registry->emitters, stamp->stamp.emitter)),
        osc_text(text),
        extra ? *extra : osc_int(0),
    };
    send(trace, kind, frame_of(trace, stamp), rest, COUNT_OF(rest) - !extra);
}

static void send_cause(const void *context, const char *stage, const char *source, float db)
{
    const struct trace *trace = context;
    struct osc_argument rest[] = {id_of(&trace->stamp), osc_text(stage), osc_text(source),
                                  osc_float(db)};
    send(trace, "why", frame_of(trace, &trace->stamp), rest, COUNT_OF(rest));
}

static void send_explanation(const struct trace *trace)
{
    const struct registry *registry = trace->feedback->dispatcher->registry;
    union explanation_room room;
    if (ring_pop(&host_of(trace)->link->explanations, &room))
        explanation_write(&(struct explanation){registry, registry->model, send_cause, trace},
                          &room.listing);
}

static void send_figures(const struct trace *trace, const struct report *report)
{
    const struct control_hooks *hooks = &host_of(trace)->hooks;
    struct host_status status = {0};
    hooks->status(hooks->context, &status);
    struct osc_argument rest[] = {osc_int(report->voices.real), osc_int(report->voices.all),
                                  osc_float(status.load),
                                  osc_float((double)streamer_bytes(trace->streamer) / (1 << 20))};
    send(trace, "figures", frame_of(trace, report), rest, COUNT_OF(rest));
}

static void send_beat(const struct trace *trace, const struct report *report)
{
    char text[32];
    snprintf(text, sizeof text, "%d.%d", report->beat.bar, report->beat.beat);
    send_of_play(trace, "beat", text, NULL);
}

/* A stamp is lost when the ring is nearly full. The end of a play is not, and must still be told.
 */
static void make_up_stamp(struct trace *trace, const struct report *report)
{
    trace->stamp = (struct report){REPORT_STAMP, report->play, report->event,
                                   (uint32_t)host_now(host_of(trace)), .stamp = {0, NO_ID}};
}

static void send_report(const struct trace *trace, const struct report *report)
{
    struct osc_argument posted;
    switch (report->type) {
    case REPORT_STATE:
        posted = milliseconds(trace, report->posted_at);
        send_of_play(trace, "state", voice_state_names[report->detail], &posted);
        break;
    case REPORT_ENDED:
        send_of_play(trace, "ended", end_reason_names[report->detail], NULL);
        break;
    case REPORT_DROPPED:
        send_of_play(trace, "dropped", drop_reason_names[report->detail], NULL);
        break;
    case REPORT_SUBTITLE:
        send_of_play(trace, "subtitle", report->text, NULL);
        break;
    case REPORT_MARKER:
        send_of_play(trace, "marker", report->text, NULL);
        break;
    case REPORT_BEAT:
        send_beat(trace, report);
        break;
    case REPORT_EXPLAINED:
        send_explanation(trace);
        break;
    case REPORT_VOICES:
        send_figures(trace, report);
        break;
    default:
        break;
    }
}

bool trace_take_report(struct trace *trace, const struct report *report)
{
    /* An explanation leaves its ring even if the last client has gone meanwhile. */
    if (host_of(trace)->link->trace_epoch || report->type == REPORT_EXPLAINED) {
        if (trace->stamp.type != REPORT_STAMP || trace->stamp.play != report->play)
            make_up_stamp(trace, report);
        send_report(trace, report);
    }
    trace->stamp = *report;
    return report->type >= REPORT_STAMP && report->type <= REPORT_VOICES;
}

void trace_poll(struct trace *trace)
{
    bool was_following = trace->is_following_log;
    trace->is_following_log = host_of(trace)->link->trace_epoch != 0;
    struct log_entry entry;
    while (trace->is_following_log && log_entry_after(trace->log_number, &entry)) {
        struct osc_argument text = osc_text(entry.text);
        trace->log_number = entry.number;
        if (was_following)
            send(trace, entry.is_error ? "error" : "warning", host_now(host_of(trace)), &text, 1);
    }
}
