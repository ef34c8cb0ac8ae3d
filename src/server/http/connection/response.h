/* Sends the one response that a request gets, at once or later. The connection then closes. */
#pragma once

#include <jansson.h>

#include "server/http/connection/connection.h"

#define JSON_STYLE (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(7))

void respond(struct connection *connection, enum http_status status, const char *type,
             const void *body, size_t size);
/* Sends a line for people to read. */
void respond_text(struct connection *connection, enum http_status status, const char *text);
/* For both kinds of JSON, NULL means that memory ran out. respond_json() takes over the value. */
void respond_json_text(struct connection *connection, const char *text);
void respond_json(struct connection *connection, json_t *value);
void respond_moved(struct connection *connection, const char *path);

/* Call this when the socket is writable. Returns false once the connection should close. */
bool response_write(struct connection *connection);
