#include "foleyd/greeting.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "base/text.h"
#include "os/log.h"

#define USUAL_HOST "127.0.0.1" /* where foleyctl looks */

/* As one word for a shell. */
static void print_word(const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+";
    char clean[PATH_MAX];
    text_clean(clean, sizeof clean, text, false);
    if (clean[strspn(clean, plain)] == '\0') {
        fputs(clean, stderr);
        return;
    }
    fputc('\'', stderr);
    for (const char *at = clean; *at; at++)
        fprintf(stderr, *at == '\'' ? "'\\%c'" : "%c", *at);
    fputc('\'', stderr);
}

/* The one beside this program, which works from any folder whether or not it is installed. */
static void print_foleyctl(void)
{
    char program[PATH_MAX], beside[PATH_MAX + 16] = "";
    size_t size = sizeof program;
    if (uv_exepath(program, &size) == 0)
        snprintf(beside, sizeof beside, "%.*s/foleyctl", (int)(strrchr(program, '/') - program),
                 program);
    print_word(access(beside, X_OK) == 0 ? beside : "foleyctl");
}

/* One that ends by itself, if there is one. NULL if there are no events. */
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
    for (uint32_t i = 0; i < udp->socket_count; i++) {
        char host[HOST_TEXT_BYTES];
        client_host_text(&udp->sockets[i].address, host);
        length += (size_t)snprintf(list + length, size - length, "%s%s", i ? " and " : "", host);
    }
}

/* Where a program on this machine finds the daemon. */
static const char *nearest_host(const struct udp *udp, char host[HOST_TEXT_BYTES])
{
    for (uint32_t i = udp->socket_count; i-- > 0;) {
        client_host_text(&udp->sockets[i].address, host);
        if (strcmp(host, USUAL_HOST) == 0 || strcmp(host, "0.0.0.0") == 0)
            return USUAL_HOST;
    }
    return strcmp(host, "::") == 0 ? "::1" : host;
}

void greeting_print(const struct options *options, const struct model *model, const char *device,
                    const struct udp *udp)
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
        print_word(host);
    }
    if (options->port != DEFAULT_PORT)
        fprintf(stderr, " --port %u", options->port);
    fputc(' ', stderr);
    print_word(address);
    fputc('\n', stderr);
}
