#include "server/http/requests.h"

#include "base/macros.h"
#include "base/text.h"
#include "server/http/connection/response.h"
#include "server/http/origin.h"

/* Browsers always send Host, and Origin when it matters. Other programs need send neither. */
static bool passes_origin_check(struct connection *connection)
{
    char host[300], origin[300];
    int host_length = lws_hdr_copy(connection->wsi, host, sizeof host, WSI_TOKEN_HOST);
    int origin_length = lws_hdr_copy(connection->wsi, origin, sizeof origin, WSI_TOKEN_ORIGIN);
    connection->wants_body = lws_hdr_total_length(connection->wsi, WSI_TOKEN_HEAD_URI) == 0;
    if (host_length < 0 || (host_length > 0 && !host_is_own(host, &connection->local)))
        respond_text(connection, HTTP_STATUS_FORBIDDEN,
                     "The Host is foreign: use this machine's address, or localhost.\n");
    else if (origin_length < 0 || (origin_length > 0 && !origin_is_own(origin, host)))
        respond_text(connection, HTTP_STATUS_FORBIDDEN,
                     "The Origin is foreign: only the daemon's own pages may call it.\n");
    return connection->phase == PHASE_ASKING;
}

/* Some clients cannot leave a parameter without a value, so any value is passed over. */
static void ask_for_tree(struct oscquery *oscquery, struct connection *connection, const char *path)
{
    char query[256] = "";
    bool has_single_parameter =
        lws_hdr_copy(connection->wsi, query, sizeof query, WSI_TOKEN_HTTP_URI_ARGS) >= 0 &&
        lws_hdr_fragment_length(connection->wsi, WSI_TOKEN_HTTP_URI_ARGS, 1) == 0;
    if (query[0] != '=')
        query[strcspn(query, "=")] = '\0';
    oscquery_ask(oscquery, connection, path, has_single_parameter ? query : "?");
}

void request_answer(struct connection *connection, const char *path, const struct console *console,
                    struct oscquery *oscquery)
{
    if (!passes_origin_check(connection))
        return;
    if (connection->wants_body && lws_hdr_total_length(connection->wsi, WSI_TOKEN_GET_URI) == 0)
        respond_text(connection, HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n");
    else if (strcmp(path, "/console") == 0)
        respond_moved(connection, "/console/");
    else if (text_after(path, "/console/"))
        console_serve(console, connection, text_after(path, "/console/"));
    else
        ask_for_tree(oscquery, connection, path);
}

bool request_may_upgrade(struct connection *connection, char *protocol)
{
    /* Many clients offer HTTP/2 with every request. libwebsockets can only accept or refuse an
     * upgrade, but it reads the header again afterwards, and takes a request without one as a plain
     * one. */
    if (ascii_casecmp(protocol, "websocket") != 0) {
        protocol[0] = '\0';
        return true;
    }
    char path[2];
    if (passes_origin_check(connection) &&
        lws_hdr_copy(connection->wsi, path, sizeof path, WSI_TOKEN_GET_URI) != 1)
        respond_text(connection, HTTP_STATUS_BAD_REQUEST,
                     "The only upgrade is to a WebSocket, at /.\n");
    if (connection->phase == PHASE_ASKING)
        return true;
    /* libwebsockets gives a refused upgrade no later chance to write. */
    response_write(connection);
    return false;
}
