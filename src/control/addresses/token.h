/* A token is an argument that a client sends with a request, to recognise the answer by. */
#pragma once

#include "control/dispatch/arguments.h"
#include "control/replies/reply.h"

enum { TOKEN_BYTES = 256 };

struct token {
    struct osc_argument value; /* If the token is text, `text` holds it. */
    char text[TOKEN_BYTES];
};

/* Reads the argument at `index`, or 0 if there is none. Returns false if it refuses the call. */
bool token_read(struct call *call, uint32_t index, struct token *token);
struct attachment token_attachment(const struct token *token);

/* Returns the token that was attached to the command, as it was sent. */
struct osc_argument token_of(const struct reply *reply);
