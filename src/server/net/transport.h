/* What a transport, such as UDP or HTTP, gives the server. Each is a row of the table in server.c.
 * All calls are for the loop's thread. */
#pragma once

#include <uv.h>

#include "control/control.h"
#include "server/net/hosts.h"

/* A transport that queues bytes counts its backlog in replies of this size. */
enum { USUAL_REPLY_BYTES = 64 };

/* The server lends this to its transports. */
struct transport_context {
    uv_loop_t *loop;
    const struct hosts *hosts;
    struct control *control; /* This is set before the loop runs. */
    bool needs_poll; /* A transport sets this to get a control_poll() at the end of this turn of the
                        loop, or within a millisecond if that has come. */
};

struct transport_options {
    uint16_t port;       /* 0 asks for a free port. */
    uint16_t osc_port;   /* OSCQuery announces this UDP port. */
    const char *console; /* This borrowed path of the console's folder ends in a slash. */
    bool is_optional;    /* If its library is missing, open() warns, and succeeds with no state. */
};

/* `state` is whatever open() has stored. */
struct transport_type {
    /* Takes the port, but answers nobody until the loop runs. Returns false, with the cause logged,
     * on failure. If it has set `*state`, close() and free() follow either way. */
    bool (*open)(void **state, struct transport_context *context,
                 const struct transport_options *options);

    /* These two run around each control_poll(), and either may be NULL. after_poll() returns
     * whether it needs another poll within a millisecond. */
    void (*before_poll)(void *state);
    bool (*after_poll)(void *state);

    /* Drops the message if the client has gone. */
    void (*send)(void *state, const struct client *client, const struct osc_message *message);
    /* Sends a notice or feedback. If this is NULL, send() does. */
    void (*notify)(void *state, const struct client *client, const struct osc_message *message);
    /* Returns about how many replies wait to be sent to the client. */
    size_t (*backlog)(void *state, const struct client *client);

    /* The loop runs until it is empty between these two, and send() may still be called. */
    void (*close)(void *state);
    void (*free)(void *state);
};
