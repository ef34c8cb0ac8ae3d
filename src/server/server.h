/* The loop: carries packets to the control side, polls it, and answers signals. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "control/control.h"
#include "server/http/http.h"
#include "server/udp.h"
#include "server/watcher.h"

/* All zeroes until it is opened. */
struct server {
    uv_loop_t loop;
    struct udp udp;
    struct http *http; /* NULL if it is off */
    uv_timer_t timer;
    uv_check_t after_reading;
    uv_signal_t hangup;
    struct watcher *watcher; /* NULL unless it is watching */
    bool has_loop, needs_poll;

    struct control *control;
    void (*tick)(void *context); /* before each poll */
    void *context;
};

/* Takes the port, and borrows `hosts`. False, with the cause logged, on failure; server_close()
 * follows either way. */
bool server_open(struct server *server, const struct hosts *hosts, uint16_t port);

/* Reloads the project when what the `watcher` follows changes, as it does on SIGHUP. False, with
 * the cause logged, on failure. */
bool server_watch(struct server *server);

/* Returns after server_stop() or ending_begin(). */
void server_run(struct server *server, struct control *control, void (*tick)(void *context),
                void *context);
void server_send(struct server *server, const struct client *client,
                 const struct osc_message *message);
/* About how many replies wait to be sent to the client. */
size_t server_backlog(struct server *server, const struct client *client);
void server_stop(struct server *server);

/* In this order. After the first, the loop only finishes jobs; the second waits for them all. */
void server_hang_up(struct server *server);
void server_close(struct server *server);
