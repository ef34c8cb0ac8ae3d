/* What a client sends with a request, to know the answer by. */
#pragma once

#include "control/addresses/call.h"

enum { TOKEN_BYTES = 256 };

struct token {
    struct osc_argument value; /* if it is text, that follows */
    char text[TOKEN_BYTES];
};

/* The argument at `index`, or 0 if the call has none there. False if it has refused the call. */
bool token_read(struct call *call, uint32_t index, struct token *token);
struct attachment token_attachment(const struct token *token);

/* The token that was attached to the command, as it was sent. */
struct osc_argument token_of(const struct reply *reply);
