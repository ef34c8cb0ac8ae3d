#include "server/http/oscquery.h"

#include <stdlib.h>

#include "osc/packet.h"
#include "server/http/nodes.h"
#include "server/http/response.h"
#include "server/http/state.h"
#include "server/workers.h"

#define NO_SUCH_ADDRESS "There is no such address.\n"

/* The rest wait, so that the loop and the workers stay free for the sound. */
enum { MOST_AT_ONCE = 2 };

static const char *const attributes[] = {"FULL_PATH",   "CONTENTS", "TYPE", "ACCESS",  "VALUE",
                                         "DESCRIPTION", "RANGE",    "UNIT", "CLIPMODE"};
enum { REQUIRED_ATTRIBUTES = 3 }; /* the others are extensions */

struct inquiry {
    struct job job;
    struct http *http;
    uint32_t channel;
    const char *attribute; /* NULL for all */
    bool has_begun;
    struct survey survey;
    enum http_status status;
    char *text;
    char path[];
};

static json_t *host_info(const struct http *http)
{
    json_t *extensions = json_pack("{sb,sb}", "LISTEN", true, "PATH_CHANGED", true);
    for (size_t i = REQUIRED_ATTRIBUTES; i < COUNT_OF(attributes); i++)
        json_object_set_new(extensions, attributes[i], json_true());
    return json_pack("{ss,si,ss,so}", "NAME", PACKAGE_NAME, "OSC_PORT", http->options.osc_port,
                     "OSC_TRANSPORT", "UDP", "EXTENSIONS", extensions);
}

static const char *attribute_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        if (strcmp(name, attributes[i]) == 0)
            return attributes[i];
    }
    return NULL;
}

static void join_queue(struct connection *connection, const char *path, const char *attribute)
{
    struct http *http = connection->http;
    size_t length = strlen(path);
    struct inquiry *inquiry = calloc(1, sizeof *inquiry + length + 1);
    if (!inquiry) {
        connection_drop(connection);
        return;
    }
    inquiry->http = http;
    inquiry->channel = connection->client.channel;
    inquiry->attribute = attribute;
    memcpy(inquiry->path, path, length - (path[length - 1] == '/'));
    connection->inquiry = inquiry;
    http->wake(http->wake_context);
}

static bool may_be_address(const char *path)
{
    char clean[OSC_MAX_ADDRESS - sizeof "//*"];
    text_clean(clean, sizeof clean, path, false);
    return path[0] == '/' && !pattern_is(path) && strcmp(clean, path) == 0;
}

void oscquery_ask(struct connection *connection, const char *path, const char *attribute)
{
    if (strcmp(attribute, "HOST_INFO") == 0)
        respond_json(connection, host_info(connection->http));
    else if (attribute[0] && !attribute_named(attribute))
        respond_text(connection, HTTP_STATUS_BAD_REQUEST, "There is no such attribute.\n");
    else if (!may_be_address(path))
        respond_text(connection, HTTP_STATUS_NOT_FOUND, NO_SUCH_ADDRESS);
    else
        join_queue(connection, path, attribute_named(attribute));
}

void oscquery_poll(struct connection *connection)
{
    struct http *http = connection->http;
    struct inquiry *inquiry = connection->inquiry;
    if (!inquiry || inquiry->has_begun || http->inquiries == MOST_AT_ONCE ||
        control_is_backed_up(http->control))
        return;
    inquiry->has_begun = true;
    http->inquiries++;
    survey_begin(&inquiry->survey, http->control, &connection->client, inquiry->path);
}

static void discard(struct inquiry *inquiry)
{
    inquiry->http->inquiries -= inquiry->has_begun;
    survey_free(&inquiry->survey);
    free(inquiry->text);
    free(inquiry);
}

static enum http_status status_of(const struct inquiry *inquiry, const json_t *node)
{
    if (!json_object_get(node, "CONTENTS") && !json_object_get(node, "DESCRIPTION") &&
        !inquiry->survey.is_partial)
        return HTTP_STATUS_NOT_FOUND;
    bool wants_value = inquiry->attribute && strcmp(inquiry->attribute, "VALUE") == 0;
    return wants_value && !json_object_get(node, "VALUE") ? HTTP_STATUS_NO_CONTENT : HTTP_STATUS_OK;
}

static void write_answer(struct job *job)
{
    struct inquiry *inquiry = CONTAINER_OF(job, struct inquiry, job);
    const char *key = inquiry->attribute;
    json_t *node = nodes_of(&inquiry->survey, inquiry->path);
    json_t *answer =
        key && node ? json_pack("{sO*}", key, json_object_get(node, key)) : json_incref(node);
    inquiry->status = status_of(inquiry, node);
    inquiry->text = json_dumps(answer, JSON_STYLE);
    json_decref(answer);
    json_decref(node);
}

static void send_answer(struct job *job)
{
    struct inquiry *inquiry = CONTAINER_OF(job, struct inquiry, job);
    struct connection *connection = connection_numbered(inquiry->http, inquiry->channel);
    if (connection && (!inquiry->text || inquiry->status == HTTP_STATUS_OK))
        respond_json_text(connection, inquiry->text);
    else if (connection)
        respond_text(connection, inquiry->status,
                     inquiry->status == HTTP_STATUS_NOT_FOUND ? NO_SUCH_ADDRESS : "");
    inquiry->http->wake(inquiry->http->wake_context); /* for the next in the queue */
    discard(inquiry);
}

void oscquery_hear(struct connection *connection, const struct osc_message *reply)
{
    struct inquiry *inquiry = connection->inquiry;
    if (!inquiry || !survey_hear(&inquiry->survey, reply))
        return;
    connection->inquiry = NULL;
    inquiry->job = (struct job){write_answer, send_answer};
    workers_run(inquiry->http->loop, &inquiry->job);
}

void oscquery_abandon(struct connection *connection)
{
    if (connection->inquiry)
        discard(connection->inquiry);
}
