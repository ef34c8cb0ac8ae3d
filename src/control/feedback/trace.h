/* Sends /trace, from which a client can draw all that happens, each thing at its own time. */
#pragma once

#include "assets/streamer.h"
#include "control/feedback/feedback.h"

struct trace {
    struct feedback *feedback;
    struct streamer *streamer;
    struct report stamp; /* This is the latest report, if that was a REPORT_STAMP. */
    bool is_following_log;
    uint64_t log_number; /* The log's entries have been sent up to this one. */
};

/* Every report must pass through here, while its names are still held. Returns whether it
 * was for the trace alone. */
bool trace_take_report(struct trace *trace, const struct report *report);

/* Sends the log's new warnings and errors. */
void trace_poll(struct trace *trace);
