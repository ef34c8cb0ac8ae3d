/* A reply is a command that has come back from the engine, with all that a handler needs to answer
 * its client. */
#pragma once

#include "control/dispatch/dispatcher.h"

struct reply {
    struct dispatcher *dispatcher;
    const struct client *client;
    const char *address;

    /* A reply that is sent after its command has gone lacks these members. */
    const struct command *command;
    const struct request *request;
    const void *attachment;
    const struct model *model; /* The engine ran the command under this model. */
};

/* Sends a message at the address of the request. */
void reply_send(const struct reply *reply, const struct osc_argument *arguments, uint32_t count);
void reply_send_at(const struct reply *reply, const char *address,
                   const struct osc_argument *arguments, uint32_t count);

/* Sends `value`, or under /norm or /fader the command's number scaled to 0...1. */
void reply_value(const struct reply *reply, struct osc_argument value);

/* Sends /done, which ends a listing or tells of success. */
void reply_done(const struct reply *reply, uint32_t count);

/* Returns how many of the arguments fit in one reply. */
uint32_t reply_fit(const struct reply *reply, const struct osc_argument *arguments, uint32_t count);
void reply_error(const struct reply *reply, enum error_code code, const char *explanation);
