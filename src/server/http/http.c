/* Runs libwebsockets on the daemon's loop. */
#include "server/http/http.h"

#include <stdlib.h>

#include "os/log.h"
#include "server/http/connection/response.h"
#include "server/http/oscquery/oscquery.h"
#include "server/http/requests.h"
#include "server/http/websocket.h"
#include "server/net/tcp_listener.h"

/* Browsers send every cookie that any other program on localhost has ever set. */
enum { HEADERS_MAX_BYTES = 16384 };

#define NO_LIBRARY "libwebsockets does not start on libuv; install libwebsockets-evlib-uv"

struct http {
    struct transport_context *context;
    struct lws_context *library; /* libwebsockets clears this once it has ended. */
    struct lws_vhost *vhost;
    struct tcp_listener listener;
    struct connections connections;
    struct websocket websockets[MAX_CONNECTIONS]; /* Each is in its connection's slot. */
    struct oscquery oscquery;
    struct console console;
    const void *model; /* The pointer is only compared, to notice a reload. */
};

/* Returns false if the connection should close. */
static bool handle_event(struct http *http, struct connection *connection,
                         enum lws_callback_reasons reason, void *in, size_t size)
{
    struct websocket *websocket = &http->websockets[connection_slot(connection)];
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        if (connection->phase != PHASE_ASKING)
            return false;
        lws_set_timeout(connection->wsi, NO_PENDING_TIMEOUT, 0); /* which would cut a long answer */
        connection_set_timeout(connection, RESPONSE_TIMEOUT_MS);
        request_answer(connection, in, &http->console, &http->oscquery);
        return true;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return connection->phase == PHASE_ASKING || response_write(connection);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return connection->phase == PHASE_ASKING && request_may_upgrade(connection, in);
    case LWS_CALLBACK_ESTABLISHED:
        websocket_begin(websocket, connection, http->context);
        return true;
    case LWS_CALLBACK_RECEIVE:
        if (connection->phase == PHASE_WEBSOCKET)
            websocket_receive(websocket, in, size);
        return connection->phase == PHASE_WEBSOCKET;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return connection->phase == PHASE_WEBSOCKET && websocket_write(websocket);
    case LWS_CALLBACK_WSI_DESTROY:
        oscquery_abandon(&http->oscquery, connection);
        websocket_end(websocket);
        control_forget(http->context->control, &connection->client);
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
    if (!wsi)
        return 0;
    struct http *http = lws_context_user(lws_get_context(wsi));
    struct connection *connection = connections_find_handle(&http->connections, wsi);
    return !connection || handle_event(http, connection, reason, in, size) ? 0 : -1;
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
        .foreign_loops = (void *[]){http->context->loop},
        .user = http,
        .pcontext = &http->library,
        .max_http_header_data = HEADERS_MAX_BYTES,
        .pt_serv_buf_size = CHUNK_BYTES,
        .fd_limit_per_thread = 2 * MAX_CONNECTIONS,
        .retry_and_idle_policy = &pings,
    };
    lws_set_log_level(0, NULL);
    http->library = lws_create_context(&info);
    http->vhost = http->library ? lws_create_vhost(http->library, &info) : NULL;
    return http->vhost;
}

static void on_accept(void *context, int socket, struct client client,
                      const struct ip_address *local)
{
    struct http *http = context;
    client.transport = OVER_HTTP;
    connections_adopt(&http->connections, http->context->loop, http->vhost, socket, &client, local);
}

/* The listening sockets are not libwebsockets' own, so that a stranger is turned away unread. */
static bool http_open(void **state, struct transport_context *context,
                      const struct transport_options *options)
{
    struct http *http = *state = calloc(1, sizeof *http);
    if (!http) {
        log_error("out of memory");
        return false;
    }
    http->context = context;
    http->console = (struct console){context, &http->connections, options->console};
    http->oscquery = (struct oscquery){context, &http->connections, .osc_port = options->osc_port};
    http->listener =
        (struct tcp_listener){.hosts = context->hosts,
                              .backlog = MAX_CONNECTIONS,
                              .advice = "choose another with --http, or say --http off",
                              .accept = on_accept,
                              .context = http};
    if (start_library(http))
        return tcp_listener_open(&http->listener, context->loop, options->port);
    if (http->library || !options->is_optional) {
        log_error("cannot serve HTTP: %s", NO_LIBRARY);
        return false;
    }
    log_warning("there is no console: %s", NO_LIBRARY);
    free(http);
    *state = NULL;
    return true;
}

static void http_before_poll(void *state)
{
    struct http *http = state;
    const void *model = control_model(http->context->control);
    bool has_reloaded = http->model != model;
    http->model = model;
    for (size_t i = 0; i < MAX_CONNECTIONS; i++) {
        struct connection *connection = &http->connections.slots[i];
        if (connection->phase == PHASE_WEBSOCKET && has_reloaded)
            websocket_announce_reload(&http->websockets[i]);
        if (connection->phase == PHASE_WEBSOCKET)
            websocket_poll(&http->websockets[i]);
        else if (connection->phase == PHASE_ASKING)
            oscquery_poll(&http->oscquery, connection);
        if (connection->deadline != 0 && uv_now(http->context->loop) > connection->deadline)
            connection_drop(connection);
    }
}

static void http_send(void *state, const struct client *client, const struct osc_message *message)
{
    struct http *http = state;
    struct connection *connection = connections_find(&http->connections, client->channel);
    if (connection && connection->phase == PHASE_WEBSOCKET)
        websocket_send(&http->websockets[connection_slot(connection)], message);
    else if (connection)
        oscquery_take_reply(&http->oscquery, connection, message);
}

static size_t http_backlog(void *state, const struct client *client)
{
    struct http *http = state;
    const struct connection *connection = connections_find(&http->connections, client->channel);
    return connection ? byte_queue_waiting(&connection->out) / USUAL_REPLY_BYTES : 0;
}

static void http_close(void *state)
{
    struct http *http = state;
    tcp_listener_close(&http->listener);
    if (!http->library)
        return;
    lws_context_destroy(http->library);
    /* libwebsockets closes its timers only once its sockets have gone, and a late uv_stop() may
     * waste a turn. */
    uv_run(http->context->loop, UV_RUN_NOWAIT);
    uv_run(http->context->loop, UV_RUN_NOWAIT);
}

/* On a loop that is not its own, libwebsockets ends in two steps. */
static void http_free(void *state)
{
    struct http *http = state;
    if (http->library)
        lws_context_destroy(http->library);
    free(http);
}

const struct transport_type http_transport = {
    .open = http_open,
    .before_poll = http_before_poll,
    .send = http_send,
    .backlog = http_backlog,
    .close = http_close,
    .free = http_free,
};
