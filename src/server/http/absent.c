/* For a build without libwebsockets or jansson, in which HTTP never opens. */
#include "os/log.h"
#include "server/http/http.h"

bool http_open(struct http **opened, uv_loop_t *loop, const struct http_options *options)
{
    (void)opened, (void)loop;
    log_error(
        "cannot serve HTTP on port %u: this foleyd was built without libwebsockets and jansson",
        options->port);
    return false;
}

void http_start(struct http *http, struct control *control, void (*wake)(void *context),
                void *context)
{
    (void)http, (void)control, (void)wake, (void)context;
}

void http_poll(struct http *http)
{
    (void)http;
}

void http_send(struct http *http, const struct client *client, const struct osc_message *message)
{
    (void)http, (void)client, (void)message;
}

size_t http_backlog(struct http *http, const struct client *client)
{
    (void)http, (void)client;
    return 0;
}

void http_close(struct http *http)
{
    (void)http;
}

void http_free(struct http *http)
{
    (void)http;
}
