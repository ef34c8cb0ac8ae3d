#include "server/http/console/console.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/text.h"
#include "os/descriptor.h"
#include "os/files.h"
#include "server/http/connection/response.h"
#include "server/http/console/data.h"
#include "server/runtime/workers.h"

#define NO_SUCH_FILE "The console has no such file.\n"

struct file_request {
    struct job job;
    struct connections *connections;
    uint32_t channel;
    const char *type;
    char path[PATH_MAX];
    struct byte_queue contents;
    bool is_whole;
};

/* Returns the media type, or NULL for a file that is not for browsers. */
static const char *type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++) {
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    }
    return NULL;
}

static void read_file(struct job *job)
{
    struct file_request *request = CONTAINER_OF(job, struct file_request, job);
    int file = file_open_to_read(request->path);
    if (file < 0)
        return;
    char piece[BUFSIZ];
    int64_t size = 0;
    do
        size = file_read(file, piece, sizeof piece);
    while (size > 0 && byte_queue_append(&request->contents, piece, (size_t)size));
    request->is_whole = size == 0;
    file_close(file);
}

static void send_file(struct job *job)
{
    struct file_request *request = CONTAINER_OF(job, struct file_request, job);
    struct connection *connection = connections_find(request->connections, request->channel);
    if (connection && request->is_whole)
        respond(connection, HTTP_STATUS_OK, request->type, request->contents.data,
                request->contents.end);
    else if (connection)
        respond_text(connection, HTTP_STATUS_NOT_FOUND, NO_SUCH_FILE);
    byte_queue_free(&request->contents);
    free(request);
}

static void serve_file(const struct console *console, struct connection *connection,
                       const char *path)
{
    path = path[0] ? path : "index.html";
    if (!type_of(path) || strstr(path, "..")) {
        respond_text(connection, HTTP_STATUS_NOT_FOUND, NO_SUCH_FILE);
        return;
    }
    struct file_request *request = malloc(sizeof *request);
    if (!request) {
        connection_drop(connection);
        return;
    }
    *request = (struct file_request){.job = {.work = read_file, .done = send_file},
                                     .connections = console->connections,
                                     .channel = connection->client.channel,
                                     .type = type_of(path)};
    snprintf(request->path, sizeof request->path, "%s%s", console->folder, path);
    workers_run(console->context->loop, &request->job);
}

void console_serve(const struct console *console, struct connection *connection, const char *path)
{
    const char *name = text_after(path, "data/");
    json_t *data = name ? console_data(console->context->control, name) : NULL;
    if (data)
        respond_json(connection, data);
    else if (name)
        respond_text(connection, HTTP_STATUS_NOT_FOUND, "The console has no such data.\n");
    else
        serve_file(console, connection, path);
}
