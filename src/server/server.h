/* Runs the event loop, which carries packets between the transports and the control side, polls the
 * control side, and reloads the project when it is asked to. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "server/net/transport.h"
#include "server/watch/watcher.h"

/* A client's `transport` is a byte, of which few values are used. */
enum { MAX_TRANSPORTS = 8 };

/* A server is all zeroes until it is opened. */
struct server {
    uv_loop_t loop;
    bool has_loop;
    struct transport_context shared;
    void *transports[MAX_TRANSPORTS]; /* Each transport's state is NULL unless it listens. */
    struct watcher *watcher;          /* This is NULL unless the server watches files. */
    uv_timer_t timer;
    uv_check_t after_reading;
    uv_signal_t hangup;

    void (*tick)(void *context); /* This is called before each poll of the control side. */
    void *context;
};

/* Borrows `hosts`. Returns false, with the cause logged, on failure; server_stop_listening() and
 * server_close() follow either way. */
bool server_open(struct server *server, const struct hosts *hosts);

/* Opens one transport. Returns false, with the cause logged, on failure. */
bool server_listen(struct server *server, enum transport transport,
                   const struct transport_options *options);

/* Creates the watcher, whose changes reload the project as SIGHUP does. Returns false, with the
 * cause logged, on failure. */
bool server_watch(struct server *server);

/* Returns after server_stop() or shutdown_begin(). */
void server_run(struct server *server, struct control *control, void (*tick)(void *context),
                void *context);
/* Serves on after server_run() until all that has arrived has acted, or at most until `deadline` on
 * the monotonic clock. */
void server_drain(struct server *server, int64_t deadline);
void server_send(struct server *server, const struct client *client,
                 const struct osc_message *message);
/* Sends a notice or feedback. */
void server_notify(struct server *server, const struct client *client,
                   const struct osc_message *message);
/* Returns about how many replies wait to be sent to the client. */
size_t server_backlog(struct server *server, const struct client *client);
void server_stop(struct server *server);

/* Closes the sockets and the watcher, after which the loop only finishes jobs. */
void server_stop_listening(struct server *server);
/* Waits for all jobs, and frees the transports. */
void server_close(struct server *server);
