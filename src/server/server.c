#include "server/server.h"

#include "os/clock.h"
#include "os/log.h"
#include "os/shutdown.h"
#include "server/http/http.h"
#include "server/tcp/tcp.h"
#include "server/udp/udp.h"

/* They close in the order of their numbers. HTTP is last, since closing it turns the loop. */
static const struct transport_type *const types[MAX_TRANSPORTS] = {
    [OVER_UDP] = &udp_transport,
    [OVER_TCP] = &tcp_transport,
    [OVER_HTTP] = &http_transport,
};

/* Returns NULL unless that transport has been opened. */
static const struct transport_type *type_if_open(const struct server *server, int transport)
{
    return server->transports[transport] ? types[transport] : NULL;
}

static void reload(void *context)
{
    struct server *server = context;
    control_reload(server->shared.control);
    server->shared.needs_poll = true;
}

static void on_hangup(uv_signal_t *handle, int number)
{
    (void)number;
    reload(handle->loop->data);
}

bool server_open(struct server *server, const struct hosts *hosts)
{
    int error = uv_loop_init(&server->loop);
    if (error) {
        log_error("cannot start the event loop: %s", uv_strerror(error));
        return false;
    }
    server->has_loop = true;
    server->loop.data = server;
    server->shared = (struct transport_context){.loop = &server->loop, .hosts = hosts};
    uv_signal_init(&server->loop, &server->hangup);
    uv_signal_start(&server->hangup, on_hangup, SIGHUP);
    return true;
}

bool server_listen(struct server *server, enum transport transport,
                   const struct transport_options *options)
{
    return types[transport]->open(&server->transports[transport], &server->shared, options);
}

bool server_watch(struct server *server)
{
    server->watcher = watcher_create(&server->loop, reload, server);
    if (!server->watcher)
        log_error("out of memory");
    return server->watcher != NULL;
}

/* Returns the milliseconds after which the next poll is due. */
static unsigned poll_once(struct server *server)
{
    for (int i = 0; i < MAX_TRANSPORTS; i++) {
        const struct transport_type *type = type_if_open(server, i);
        if (type && type->before_poll)
            type->before_poll(server->transports[i]);
    }
    server->tick(server->context);
    server->shared.needs_poll = false;
    unsigned wait = control_poll(server->shared.control);
    for (int i = 0; i < MAX_TRANSPORTS; i++) {
        const struct transport_type *type = type_if_open(server, i);
        if (type && type->after_poll && type->after_poll(server->transports[i]))
            wait = 1;
    }
    return server->shared.needs_poll ? 1 : wait;
}

/* A timer polls the control side, because waking the loop would take a system call on the audio
 * thread. */
static void poll_control(uv_timer_t *timer)
{
    struct server *server = timer->loop->data;
    if (shutdown_has_begun())
        server_stop(server);
    uv_timer_start(timer, poll_control, poll_once(server), 0);
}

/* All the packets of one turn of the loop go to the engine together. */
static void after_reading(uv_check_t *check)
{
    struct server *server = check->loop->data;
    if (server->shared.needs_poll)
        poll_control(&server->timer);
}

void server_run(struct server *server, struct control *control, void (*tick)(void *context),
                void *context)
{
    server->shared.control = control;
    server->tick = tick;
    server->context = context;
    uv_check_init(&server->loop, &server->after_reading);
    uv_check_start(&server->after_reading, after_reading);
    uv_timer_init(&server->loop, &server->timer);
    poll_control(&server->timer);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_timer_stop(&server->timer);
    uv_check_stop(&server->after_reading);
}

/* A poll may resume a socket that was paused, so one quiet turn does not show that it is empty. */
void server_drain(struct server *server, int64_t deadline)
{
    for (int quiet_turns = 0; quiet_turns < 2 && monotonic_now() < deadline;) {
        server->shared.needs_poll = false;
        uv_run(&server->loop, UV_RUN_NOWAIT);
        bool has_read = server->shared.needs_poll;
        poll_once(server);
        bool is_busy = server->shared.needs_poll || control_has_due_work(server->shared.control);
        quiet_turns = has_read || is_busy ? 0 : quiet_turns + 1;
        if (is_busy && !has_read)
            sleep_for(MILLISECOND);
    }
}

void server_send(struct server *server, const struct client *client,
                 const struct osc_message *message)
{
    void *state = server->transports[client->transport];
    if (state)
        types[client->transport]->send(state, client, message);
}

void server_notify(struct server *server, const struct client *client,
                   const struct osc_message *message)
{
    const struct transport_type *type = type_if_open(server, client->transport);
    if (type)
        (type->notify ? type->notify : type->send)(server->transports[client->transport], client,
                                                   message);
}

size_t server_backlog(struct server *server, const struct client *client)
{
    void *state = server->transports[client->transport];
    return state ? types[client->transport]->backlog(state, client) : 0;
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

void server_stop_listening(struct server *server)
{
    if (!server->has_loop)
        return;
    for (int i = 0; i < MAX_TRANSPORTS; i++) {
        const struct transport_type *type = type_if_open(server, i);
        if (type)
            type->close(server->transports[i]);
    }
    watcher_close(server->watcher);
    server->watcher = NULL;
    uv_walk(&server->loop, close_handle, NULL);
}

void server_close(struct server *server)
{
    if (!server->has_loop)
        return;
    while (uv_run(&server->loop, UV_RUN_DEFAULT))
        continue; /* A late server_stop() ends only one turn. */
    for (int i = 0; i < MAX_TRANSPORTS; i++) {
        const struct transport_type *type = type_if_open(server, i);
        if (type)
            type->free(server->transports[i]);
        server->transports[i] = NULL;
    }
    uv_loop_close(&server->loop);
}
