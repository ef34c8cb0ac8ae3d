/* HTTP: the console's files, the address tree as OSCQuery, and WebSockets that carry OSC.
 * For the loop's thread. */
#pragma once

#include <uv.h>

#include "control/control.h"
#include "server/hosts.h"

struct http_options {
    const struct hosts *hosts;
    uint16_t port, osc_port;
    const char *console; /* its folder, ending in a slash */
};

/* Takes the port, but answers nobody until the loop runs. Borrows what the options point to.
 * False, with the cause logged, on failure; http_close() and http_free() follow either way. */
struct http;
bool http_open(struct http **opened, uv_loop_t *loop, const struct http_options *options);

/* Before the loop runs. `wake` asks for a control_poll() at the end of this turn of the loop. */
void http_start(struct http *http, struct control *control, void (*wake)(void *context),
                void *context);

/* Before each control_poll(). */
void http_poll(struct http *http);

/* To a client that came OVER_HTTP, if it is still there. */
void http_send(struct http *http, const struct client *client, const struct osc_message *message);
/* About how many replies wait to be sent to the client. */
size_t http_backlog(struct http *http, const struct client *client);

/* The first turns the loop, which must then run dry before the second. */
void http_close(struct http *http);
void http_free(struct http *http);
