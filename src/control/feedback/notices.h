/* Turns the engine's reports about plays into the notices under /on. */
#pragma once

#include "control/feedback/feedback.h"

/* Sends the report's notice to its subscribers. A report that has no notice is passed over. */
void feedback_notify_report(struct feedback *feedback, const struct report *report);

extern const char *const end_reason_names[END_RUNAWAY + 1];
extern const char *const drop_reason_names[DROP_EXPIRED + 1];
