#include "server/http/files.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/macros.h"
#include "server/http/response.h"
#include "server/http/state.h"
#include "server/workers.h"

#define NO_SUCH_FILE "The console has no such file.\n"

struct reading {
    struct job job;
    struct http *http;
    uint32_t channel;
    const char *type;
    char path[PATH_MAX];
    struct bytes contents;
    bool is_whole;
};

/* NULL for a file that is not for browsers. */
static const char *type_of(const char *path)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(types); i++) {
        if (strcmp(ending, types[i][0]) == 0)
            return types[i][1];
    }
    return NULL;
}

static void read_file(struct job *job)
{
    struct reading *reading = CONTAINER_OF(job, struct reading, job);
    FILE *file = fopen(reading->path, "rbe");
    if (!file)
        return;
    char piece[BUFSIZ];
    bool has_room = true;
    while (has_room && !feof(file) && !ferror(file))
        has_room = bytes_append(&reading->contents, piece, fread(piece, 1, sizeof piece, file));
    reading->is_whole = has_room && !ferror(file);
    fclose(file);
}

static void send_file(struct job *job)
{
    struct reading *reading = CONTAINER_OF(job, struct reading, job);
    struct connection *connection = connection_numbered(reading->http, reading->channel);
    if (connection && reading->is_whole)
        respond(connection, HTTP_STATUS_OK, reading->type, reading->contents.data,
                reading->contents.end);
    else if (connection)
        respond_text(connection, HTTP_STATUS_NOT_FOUND, NO_SUCH_FILE);
    bytes_free(&reading->contents);
    free(reading);
}

void files_serve(struct connection *connection, const char *path)
{
    struct http *http = connection->http;
    path = path[0] ? path : "index.html";
    if (!type_of(path) || strstr(path, "..")) {
        respond_text(connection, HTTP_STATUS_NOT_FOUND, NO_SUCH_FILE);
        return;
    }
    struct reading *reading = malloc(sizeof *reading);
    if (!reading) {
        connection_drop(connection);
        return;
    }
    *reading = (struct reading){.job = {.work = read_file, .done = send_file},
                                .http = http,
                                .channel = connection->client.channel,
                                .type = type_of(path)};
    snprintf(reading->path, sizeof reading->path, "%s%s", http->options.console, path);
    workers_run(http->loop, &reading->job);
}
