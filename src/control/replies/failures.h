/* Explains to a client why its message has not taken effect. */
#pragma once

#include "control/replies/reply.h"

/* Sends the error of a message that dispatch refused, with a suggestion for a misspelt name. */
void reply_refusal(const struct reply *reply);

/* Sends the error, if there is one, for a command whose outcome is not OUTCOME_DONE. */
void reply_failure(const struct reply *reply);
