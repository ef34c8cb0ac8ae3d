/* The inside of the HTTP server, for its own files. */
#pragma once

#include "server/http/connection.h"
#include "server/http/http.h"

enum { MAX_CONNECTIONS = 128 };

struct http {
    struct http_options options;
    uv_loop_t *loop;
    struct lws_context *context; /* the library clears it once it is gone */
    struct lws_vhost *vhost;
    uv_tcp_t listeners[MAX_ADDRESSES];
    uint32_t listener_count;

    struct control *control;
    void (*wake)(void *context);
    void *wake_context;

    struct connection connections[MAX_CONNECTIONS];
    uint32_t accepted;
    uint32_t inquiries; /* that have begun */
    const void *model;  /* only to notice a reload by */
};
