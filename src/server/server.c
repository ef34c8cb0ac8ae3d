#include "server/server.h"

#include <signal.h>

#include "os/log.h"
#include "server/ending.h"

static void receive(void *context, const struct client *client, const void *packet, size_t size)
{
    struct server *server = context;
    if (!ending_has_begun())
        control_receive(server->control, client, packet, size);
    udp_set_reading(&server->udp, !control_is_backed_up(server->control));
    server->needs_poll = true;
}

static void wake(void *context)
{
    ((struct server *)context)->needs_poll = true;
}

static void reload(void *context)
{
    struct server *server = context;
    control_reload(server->control);
    server->needs_poll = true;
}

static void on_hangup(uv_signal_t *handle, int number)
{
    (void)number;
    reload(handle->loop->data);
}

bool server_watch(struct server *server)
{
    server->watcher = watcher_create(&server->loop, reload, server);
    if (!server->watcher)
        log_error("out of memory");
    return server->watcher != NULL;
}

bool server_open(struct server *server, const struct hosts *hosts, uint16_t port)
{
    int error = uv_loop_init(&server->loop);
    if (error) {
        log_error("cannot start the event loop: %s", uv_strerror(error));
        return false;
    }
    server->has_loop = true;
    server->loop.data = server->udp.context = server;
    server->udp.receive = receive;
    uv_signal_init(&server->loop, &server->hangup);
    uv_signal_start(&server->hangup, on_hangup, SIGHUP);
    return udp_open(&server->udp, &server->loop, hosts, port);
}

/* The engine never wakes the loop, which would take a system call on the audio thread. */
static void poll_control(uv_timer_t *timer)
{
    struct server *server = timer->loop->data;
    if (ending_has_begun())
        server_stop(server);
    if (server->http)
        http_poll(server->http);
    server->tick(server->context);
    unsigned wait = control_poll(server->control);
    uv_timer_start(timer, poll_control, udp_flush(&server->udp) ? 1 : wait, 0);
    udp_set_reading(&server->udp, !control_is_backed_up(server->control));
}

/* All the packets of one turn of the loop go to the engine together. */
static void after_reading(uv_check_t *check)
{
    struct server *server = check->loop->data;
    if (server->needs_poll)
        poll_control(&server->timer);
    server->needs_poll = false;
}

void server_run(struct server *server, struct control *control, void (*tick)(void *context),
                void *context)
{
    server->control = control;
    server->tick = tick;
    server->context = context;
    if (server->http)
        http_start(server->http, control, wake, server);
    uv_check_init(&server->loop, &server->after_reading);
    uv_check_start(&server->after_reading, after_reading);
    uv_timer_init(&server->loop, &server->timer);
    poll_control(&server->timer);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_timer_stop(&server->timer);
    uv_check_stop(&server->after_reading);
}

void server_send(struct server *server, const struct client *client,
                 const struct osc_message *message)
{
    if (client->transport == OVER_HTTP)
        http_send(server->http, client, message);
    else
        udp_send(&server->udp, client, message);
}

size_t server_backlog(struct server *server, const struct client *client)
{
    return client->transport == OVER_HTTP ? http_backlog(server->http, client)
                                          : pacer_backlog(&server->udp.pacer, client);
}

void server_stop(struct server *server)
{
    uv_stop(&server->loop);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void server_hang_up(struct server *server)
{
    if (!server->has_loop)
        return;
    udp_close(&server->udp);
    if (server->http)
        http_close(server->http);
    watcher_close(server->watcher);
    server->watcher = NULL;
    uv_walk(&server->loop, close_handle, NULL);
}

void server_close(struct server *server)
{
    if (!server->has_loop)
        return;
    while (uv_run(&server->loop, UV_RUN_DEFAULT))
        continue; /* a late server_stop() ends only one turn */
    if (server->http)
        http_free(server->http);
    uv_loop_close(&server->loop);
}
