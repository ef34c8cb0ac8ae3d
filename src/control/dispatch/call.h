/* A call is one message at one address, on its way to becoming a command. A message with a pattern
 * makes a call for each address that it matches. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"
#include "base/text.h"
#include "control/dispatch/delivery.h"

/* A span borrows its text, which is not terminated. */
struct span {
    const char *text;
    size_t length;
};

struct call {
    struct delivery *delivery;
    const struct model *model;
    const char *address;
    const struct branch *branch; /* The address ends at this branch of the tree. */
    const struct address *row;
    struct prefixes prefixes;
    enum requester requester;
    const struct osc_argument *arguments;
    uint32_t count;

    struct command command;
    struct span play, emitter;  /* These names become keys only if the call is queued. */
    bool may_name_lost_event;   /* The call is a client's message, rather than a mere look-up. */
    struct span lost_event;     /* The post names this member of a family, which has no file. */
    struct osc_message *record; /* The first command to be queued takes this, for a capture. */
    struct refusal *refusal;    /* All calls of a message share this, and the first to fail wins. */
};

struct call call_begin(struct delivery *delivery, const struct osc_message *message,
                       struct refusal *refusal);

struct request call_request(const struct call *call);

/* Fills in the row at the call's branch, and the operation that it gives the command. */
void call_take_row(struct call *call);

/* Reads the arguments as a trigger's. Returns false for a button's release, and for a refusal. */
bool call_fires(struct call *call);

/* Takes the row, and does what its form says with the arguments. */
void call_make(struct call *call);

/* Always returns false, so that a handler can return its result. */
bool call_refuse(struct call *call, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Queues the command, or refuses the call and returns false. A post with no name is given its
 * number, in `command.play`. */
bool call_queue(struct call *call, struct attachment attachment);
