/* Works out which addresses a command or a report has given new values, and marks them. */
#pragma once

#include "control/feedback/feedback.h"
#include "control/replies/reply.h"

/* Marks what a set has changed, once it has taken effect. */
void feedback_mark_command(struct feedback *feedback, const struct reply *reply);

/* Marks what the engine has changed by itself. Other reports are passed over. */
void feedback_mark_report(struct feedback *feedback, const struct report *report);
