#include "foleyd/startup_message.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/text.h"
#include "foleyd/files/shell_word.h"
#include "os/files.h"
#include "os/log.h"

#define USUAL_HOST "127.0.0.1" /* foleyctl looks here by default. */

/* Prefers the foleyctl beside this program, which works from any folder whether or not it is
 * installed. */
static void print_foleyctl(void)
{
    char program[PATH_MAX], beside[PATH_MAX + 16] = "";
    size_t size = sizeof program;
    if (uv_exepath(program, &size) == 0)
        snprintf(beside, sizeof beside, "%.*s/foleyctl", (int)(strrchr(program, '/') - program),
                 program);
    shell_word_print(stderr, file_is_executable(beside) ? beside : "foleyctl");
}

/* Prefers an event that ends by itself. Returns NULL if there are no events. */
static const char *event_to_try(const struct model *model)
{
    const char *name = NULL;
    for (uint32_t id = 0; id < model->names[NAMES_EVENT].count; id++) {
        const struct event_def *event = model_definition(model, NAMES_EVENT, id);
        if (event && !event->endless)
            return model_name(model, NAMES_EVENT, id);
        if (event && !name)
            name = model_name(model, NAMES_EVENT, id);
    }
    return name;
}

static void list_hosts(const struct udp *udp, char *list, size_t size)
{
    size_t length = 0;
    for (uint32_t i = 0; udp_address(udp, i); i++) {
        char host[HOST_TEXT_BYTES];
        ip_host_text(udp_address(udp, i), host);
        length += (size_t)snprintf(list + length, size - length, "%s%s", i ? " and " : "", host);
    }
}

/* Returns the host at which a program on this machine finds the daemon. */
static const char *nearest_host(const struct udp *udp, char host[HOST_TEXT_BYTES])
{
    for (uint32_t i = 0; udp_address(udp, i); i++) {
        ip_host_text(udp_address(udp, i), host);
        if (strcmp(host, USUAL_HOST) == 0 || strcmp(host, "0.0.0.0") == 0)
            return USUAL_HOST;
    }
    ip_host_text(udp_address(udp, 0), host);
    return strcmp(host, "::") == 0 ? "::1" : host;
}

void startup_message_print(const struct options *options, const struct model *model,
                           const char *device, const struct udp *udp)
{
    uint32_t events = model_count(model, NAMES_EVENT);
    log_info("%s: %u event%s, on output \"%s\" at %u Hz",
             options->project ? options->project : "the demo", events, events == 1 ? "" : "s",
             device, options->rate);
    char host_text[HOST_TEXT_BYTES] = "";
    const char *host = nearest_host(udp, host_text);
    if (options_http_port(options) != 0)
        log_info(strchr(host, ':') ? "the console is at http://[%s]:%u/console/"
                                   : "the console is at http://%s:%u/console/",
                 host, options_http_port(options));
    const char *event = event_to_try(model);
    char hosts[MAX_ADDRESSES * (HOST_TEXT_BYTES + 8)];
    list_hosts(udp, hosts, sizeof hosts);
    if (options->has_tcp)
        log_info("taking OSC over TCP on port %u", options->tcp);
    log_info("listening for OSC on UDP port %u of %s%s", options->port, hosts,
             event ? ". To make a sound:" : "");
    if (!event)
        return;

    char address[NAME_MAX_BYTES + 8];
    snprintf(address, sizeof address, "/post/%s", event);
    fputs("    ", stderr);
    print_foleyctl();
    if (strcmp(host, USUAL_HOST) != 0) {
        fputs(" --host ", stderr);
        shell_word_print(stderr, host);
    }
    if (options->port != DEFAULT_PORT)
        fprintf(stderr, " --port %u", options->port);
    fputc(' ', stderr);
    shell_word_print(stderr, address);
    fputc('\n', stderr);
}
