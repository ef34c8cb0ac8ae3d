#include "control/feedback/notices.h"

#include "base/text.h"

const char *const end_reason_names[] = {[END_FINISHED] = "finished",
                                        [END_STOPPED] = "stopped",
                                        [END_STOLEN] = "stolen",
                                        [END_RUNAWAY] = "runaway"};
const char *const drop_reason_names[] = {[DROP_LIMIT] = "limit",
                                         [DROP_COOLDOWN] = "cooldown",
                                         [DROP_POOL] = "pool",
                                         [DROP_PAUSED] = "paused",
                                         [DROP_EXPIRED] = "expired"};

void feedback_notify_report(struct feedback *feedback, const struct report *report)
{
    const struct registry *registry = feedback->dispatcher->registry;
    const struct model *model = registry->model;
    struct osc_argument arguments[4] = {osc_text(handles_name(&registry->plays, report->play)),
                                        osc_text(model_name(model, NAMES_EVENT, report->event))};
    char path[1024];
    switch (report->type) {
    case REPORT_STARTED:
        feedback_notify(feedback, NOTICE_STARTED, arguments, 2);
        break;
    case REPORT_SUBTITLE:
        arguments[2] = osc_text(report->text);
        arguments[3] =
            osc_float(report->detail == NO_ID
                          ? -1
                          : (double)report->detail / feedback->dispatcher->host->link->rate);
        feedback_notify(feedback, NOTICE_SUBTITLE, arguments, 4);
        break;
    case REPORT_CLIP:
        text_clean(path, sizeof path, model_name(model, NAMES_CLIP, report->detail), true);
        arguments[1] = osc_text(path);
        feedback_notify(feedback, NOTICE_CLIP, arguments, 2);
        break;
    case REPORT_MARKER:
        arguments[1] = osc_text(report->text);
        feedback_notify(feedback, NOTICE_MARKER, arguments, 2);
        break;
    case REPORT_BEAT:
        arguments[1] = osc_int(report->beat.bar);
        arguments[2] = osc_int(report->beat.beat);
        feedback_notify(feedback, NOTICE_BEAT, arguments, 3);
        break;
    case REPORT_ENDED:
        arguments[2] = osc_text(end_reason_names[report->detail]);
        feedback_notify(feedback, NOTICE_ENDED, arguments, 3);
        break;
    case REPORT_DROPPED:
        arguments[2] = osc_text(drop_reason_names[report->detail]);
        feedback_notify(feedback, NOTICE_DROPPED, arguments, 3);
        break;
    default:
        break;
    }
}
