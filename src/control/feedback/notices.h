/* Turns the engine's reports about plays into the notices under /on. */
#pragma once

#include "control/feedback/feedback.h"

/* Sends the report's notice to its subscribers. A report that has no notice is passed over. */
void feedback_notify_report(struct feedback *feedback, const struct report *report);
