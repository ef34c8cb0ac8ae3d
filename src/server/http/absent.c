/* Stands in for http.c in a build without libwebsockets or jansson. */
#include "os/log.h"
#include "server/http/http.h"

static bool refuse(void **state, struct transport_context *context,
                   const struct transport_options *options)
{
    (void)state, (void)context;
    log_error(
        "cannot serve HTTP on port %u: this foleyd was built without libwebsockets and jansson",
        options->port);
    return false;
}

const struct transport_type http_transport = {.open = refuse};
