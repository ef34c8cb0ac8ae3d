#include "server/http/connection/response.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"

/* A page may run only its own files, talk only to this server, and not be put in a frame. */
#define STANDING_HEADERS                                                                 \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; " \
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "          \
    "frame-ancestors 'none'\r\n"                                                         \
    "X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\n"   \
    "Cache-Control: no-store\r\nAllow: GET, HEAD\r\nConnection: close\r\n"

static const char *reason_for(enum http_status status)
{
    switch (status) {
    case HTTP_STATUS_OK:
        return "OK";
    case HTTP_STATUS_NO_CONTENT:
        return "No Content";
    case HTTP_STATUS_MOVED_PERMANENTLY:
        return "Moved Permanently";
    case HTTP_STATUS_NOT_FOUND:
        return "Not Found";
    default:
        return status < HTTP_STATUS_INTERNAL_SERVER_ERROR ? "Refused" : "Failed";
    }
}

static void queue(struct connection *connection, enum http_status status, const char *headers,
                  const void *body, size_t size)
{
    char head[1024];
    int length = snprintf(head, sizeof head, "HTTP/1.1 %d %s\r\n%s" STANDING_HEADERS "\r\n", status,
                          reason_for(status), headers);
    connection->phase = PHASE_ANSWERED;
    connection_set_timeout(connection, RESPONSE_TIMEOUT_MS);
    lws_callback_on_writable(connection->wsi);
    if (!byte_queue_append(&connection->out, head, (size_t)length) ||
        !byte_queue_append(&connection->out, body, connection->wants_body ? size : 0))
        connection_drop(connection);
}

void respond(struct connection *connection, enum http_status status, const char *type,
             const void *body, size_t size)
{
    char headers[128] = "";
    if (status != HTTP_STATUS_NO_CONTENT)
        snprintf(headers, sizeof headers, "Content-Type: %s\r\nContent-Length: %zu\r\n", type,
                 size);
    queue(connection, status, headers, body, size);
}

void respond_text(struct connection *connection, enum http_status status, const char *text)
{
    respond(connection, status, "text/plain; charset=utf-8", text, strlen(text));
}

void respond_json_text(struct connection *connection, const char *text)
{
    if (text)
        respond(connection, HTTP_STATUS_OK, "application/json", text, strlen(text));
    else
        respond_text(connection, HTTP_STATUS_SERVICE_UNAVAILABLE, "Memory has run out.\n");
}

void respond_json(struct connection *connection, json_t *value)
{
    char *text = json_dumps(value, JSON_STYLE);
    respond_json_text(connection, text);
    free(text);
    json_decref(value);
}

void respond_moved(struct connection *connection, const char *path)
{
    char headers[128];
    snprintf(headers, sizeof headers, "Location: %s\r\nContent-Length: 0\r\n", path);
    queue(connection, HTTP_STATUS_MOVED_PERMANENTLY, headers, NULL, 0);
}

bool response_write(struct connection *connection)
{
    size_t waiting = byte_queue_waiting(&connection->out);
    if (waiting == 0)
        return false;
    connection_set_timeout(connection, RESPONSE_TIMEOUT_MS);
    lws_callback_on_writable(connection->wsi);
    return connection_write(connection, MIN(waiting, CHUNK_BYTES));
}
