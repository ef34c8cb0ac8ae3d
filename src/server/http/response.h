/* The one answer that a request gets, at once or later. Then its connection closes. */
#pragma once

#include <jansson.h>

#include "server/http/connection.h"

#define JSON_STYLE (JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(7))

void respond(struct connection *connection, enum http_status status, const char *type,
             const void *body, size_t size);
/* A line for people to read. */
void respond_text(struct connection *connection, enum http_status status, const char *text);
/* For these two, NULL means that memory ran out. The second takes over the value. */
void respond_json_text(struct connection *connection, const char *text);
void respond_json(struct connection *connection, json_t *value);
void respond_moved(struct connection *connection, const char *path);

/* When it may be written to. False once it should close. */
bool response_write(struct connection *connection);
