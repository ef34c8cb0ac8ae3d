/* The way back. Hands each command that has come back from the engine to its address's handler,
 * and each other report to the modules that follow it. */
#pragma once

#include "control/analysis/hear_query.h"
#include "control/capture.h"
#include "control/feedback/feedback.h"
#include "control/feedback/trace.h"
#include "control/leases/leases.h"
#include "control/project/versions.h"

struct report_reader {
    struct dispatcher *dispatcher;
    struct feedback *feedback;
    struct leases *leases;
    struct project_versions *versions;
    struct hear_query *hear_query;
    struct capture *capture;
    struct trace trace;
    int64_t next_pool_warning; /* An exhausted pool is not logged again before this frame. */
};

void reports_drain(struct report_reader *reader);
