/* Runs libwebsockets on the daemon's loop. */
#include "server/http/http.h"

#include <stdlib.h>

#include "os/log.h"
#include "server/http/commands.h"
#include "server/http/listeners.h"
#include "server/http/oscquery.h"
#include "server/http/requests.h"
#include "server/http/response.h"
#include "server/http/websocket.h"

/* Browsers send every cookie that any other program on localhost has ever set. */
enum { HEADERS_MAX_BYTES = 16384 };

enum { USUAL_REPLY_BYTES = 64 };

static bool may_go_on(struct connection *connection, enum lws_callback_reasons reason, void *in,
                      size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        if (connection->phase != PHASE_ASKING)
            return false;
        lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0); /* which would cut a long answer */
        connection_allow(connection, PATIENCE_MS);
        request_answer(connection, in);
        return true;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return connection->phase == PHASE_ASKING || response_write(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return connection->phase == PHASE_ASKING && request_may_upgrade(connection, in);
    case LWS_CALLBACK_ESTABLISHED:
        websocket_begin(connection);
        return true;
    case LWS_CALLBACK_RECEIVE:
        if (connection->phase == PHASE_WEBSOCKET)
            websocket_receive(connection, in, size);
        return connection->phase == PHASE_WEBSOCKET;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return connection->phase == PHASE_WEBSOCKET && websocket_write(connection);
    case LWS_CALLBACK_WSI_DESTROY:
        oscquery_abandon(connection);
        connection_release(connection);
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    (void)user;
    struct connection *connection = wsi ? connection_of(wsi) : NULL;
    return !connection || may_go_on(connection, reason, in, size) ? 0 : -1;
}

static bool start_library(struct http *http)
{
    static const struct lws_protocols protocols[] = {
        {"osc", on_event, .rx_buffer_size = CHUNK_BYTES, .tx_packet_size = CHUNK_BYTES}, {0}};
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = 240,
                                         .secs_since_valid_hangup = 300};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .gid = -1,
        .uid = -1,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .foreign_loops = (void *[]){http->loop},
        .user = http,
        .pcontext = &http->context,
        .max_http_header_data = HEADERS_MAX_BYTES,
        .pt_serv_buf_size = CHUNK_BYTES,
        .fd_limit_per_thread = 2 * MAX_CONNECTIONS,
        .retry_and_idle_policy = &pings,
    };
    lws_set_log_level(0, NULL);
    http->context = lws_create_context(&info);
    http->vhost = http->context ? lws_create_vhost(http->context, &info) : NULL;
    if (!http->vhost)
        log_error("cannot start libwebsockets on libuv: install libwebsockets-evlib-uv, or say "
                  "--http off");
    return http->vhost;
}

bool http_open(struct http **opened, uv_loop_t *loop, const struct http_options *options)
{
    struct http *http = *opened = calloc(1, sizeof *http);
    if (!http) {
        log_error("out of memory");
        return false;
    }
    http->options = *options;
    http->loop = loop;
    return listeners_open(http) && start_library(http);
}

void http_start(struct http *http, struct control *control, void (*wake)(void *context),
                void *context)
{
    http->control = control;
    http->wake = wake;
    http->wake_context = context;
}

void http_poll(struct http *http)
{
    bool has_reloaded = http->model != control_model(http->control);
    http->model = control_model(http->control);
    for (size_t i = 0; i < MAX_CONNECTIONS; i++) {
        struct connection *connection = &http->connections[i];
        if (connection->phase == PHASE_WEBSOCKET && has_reloaded)
            commands_announce_change(connection);
        if (connection->phase == PHASE_WEBSOCKET)
            websocket_poll(connection);
        else if (connection->phase == PHASE_ASKING)
            oscquery_poll(connection);
        if (connection->deadline != 0 && uv_now(http->loop) > connection->deadline)
            connection_drop(connection);
    }
}

void http_send(struct http *http, const struct client *client, const struct osc_message *message)
{
    struct connection *connection = connection_numbered(http, client->channel);
    if (connection && connection->phase == PHASE_WEBSOCKET)
        websocket_send(connection, message);
    else if (connection)
        oscquery_hear(connection, message);
}

size_t http_backlog(struct http *http, const struct client *client)
{
    const struct connection *connection = connection_numbered(http, client->channel);
    return connection ? bytes_waiting(&connection->out) / USUAL_REPLY_BYTES : 0;
}

void http_close(struct http *http)
{
    listeners_close(http);
    if (!http->context)
        return;
    lws_context_destroy(http->context);
    /* It closes its timers only once its sockets have gone. A late uv_stop() may waste a turn. */
    uv_run(http->loop, UV_RUN_NOWAIT);
    uv_run(http->loop, UV_RUN_NOWAIT);
}

/* On a loop that is not its own, the library ends in two steps. */
void http_free(struct http *http)
{
    if (http->context)
        lws_context_destroy(http->context);
    free(http);
}
