#include "server/http/oscquery/oscquery.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "osc/packet.h"
#include "server/http/connection/response.h"
#include "server/http/oscquery/nodes.h"
#include "server/runtime/workers.h"

#define NO_SUCH_ADDRESS "There is no such address.\n"

/* Further queries wait, so that the loop and the workers stay free for the sound. */
enum { MOST_AT_ONCE = 2 };

static const char *const attributes[] = {"FULL_PATH",   "CONTENTS", "TYPE", "ACCESS",  "VALUE",
                                         "DESCRIPTION", "RANGE",    "UNIT", "CLIPMODE"};
enum { REQUIRED_ATTRIBUTES = 3 }; /* The later attributes are extensions. */

struct query {
    struct job job;
    struct oscquery *oscquery;
    uint32_t channel;
    const char *attribute; /* NULL asks for all attributes. */
    bool has_begun;
    struct subtree subtree;
    enum http_status status;
    char *text;
    char path[];
};

static json_t *host_info(const struct oscquery *oscquery)
{
    json_t *extensions = json_pack("{sb,sb}", "LISTEN", true, "PATH_CHANGED", true);
    for (size_t i = REQUIRED_ATTRIBUTES; i < COUNT_OF(attributes); i++)
        json_object_set_new(extensions, attributes[i], json_true());
    return json_pack("{ss,si,ss,so}", "NAME", PACKAGE_NAME, "OSC_PORT", oscquery->osc_port,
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

static void join_queue(struct oscquery *oscquery, struct connection *connection, const char *path,
                       const char *attribute)
{
    size_t length = strlen(path);
    struct query *query = calloc(1, sizeof *query + length + 1);
    if (!query) {
        connection_drop(connection);
        return;
    }
    query->oscquery = oscquery;
    query->channel = connection->client.channel;
    query->attribute = attribute;
    memcpy(query->path, path, length - (path[length - 1] == '/'));
    oscquery->queries[connection_slot(connection)] = query;
    oscquery->context->needs_poll = true;
}

static bool may_be_address(const char *path)
{
    char clean[OSC_MAX_ADDRESS - sizeof "//*"];
    text_clean(clean, sizeof clean, path, false);
    return path[0] == '/' && !pattern_is(path) && strcmp(clean, path) == 0;
}

void oscquery_ask(struct oscquery *oscquery, struct connection *connection, const char *path,
                  const char *attribute)
{
    char composed[OSC_MAX_ADDRESS + 1];
    path = utf8_compose(composed, sizeof composed, path);
    if (strcmp(attribute, "HOST_INFO") == 0)
        respond_json(connection, host_info(oscquery));
    else if (attribute[0] && !attribute_named(attribute))
        respond_text(connection, HTTP_STATUS_BAD_REQUEST, "There is no such attribute.\n");
    else if (!may_be_address(path))
        respond_text(connection, HTTP_STATUS_NOT_FOUND, NO_SUCH_ADDRESS);
    else
        join_queue(oscquery, connection, path, attribute_named(attribute));
}

void oscquery_poll(struct oscquery *oscquery, struct connection *connection)
{
    struct query *query = oscquery->queries[connection_slot(connection)];
    if (!query || query->has_begun || oscquery->running == MOST_AT_ONCE ||
        control_is_backed_up(oscquery->context->control))
        return;
    query->has_begun = true;
    oscquery->running++;
    subtree_begin(&query->subtree, oscquery->context->control, &connection->client, query->path);
}

static void discard(struct query *query)
{
    query->oscquery->running -= query->has_begun;
    subtree_free(&query->subtree);
    free(query->text);
    free(query);
}

static enum http_status status_of(const struct query *query, const json_t *node)
{
    if (!json_object_get(node, "CONTENTS") && !json_object_get(node, "DESCRIPTION") &&
        !query->subtree.is_partial)
        return HTTP_STATUS_NOT_FOUND;
    bool wants_value = query->attribute && strcmp(query->attribute, "VALUE") == 0;
    return wants_value && !json_object_get(node, "VALUE") ? HTTP_STATUS_NO_CONTENT : HTTP_STATUS_OK;
}

static void write_answer(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    const char *key = query->attribute;
    json_t *node = nodes_of(&query->subtree, query->path);
    json_t *answer =
        key && node ? json_pack("{sO*}", key, json_object_get(node, key)) : json_incref(node);
    query->status = status_of(query, node);
    query->text = json_dumps(answer, JSON_STYLE);
    json_decref(answer);
    json_decref(node);
}

static void send_answer(struct job *job)
{
    struct query *query = CONTAINER_OF(job, struct query, job);
    struct connection *connection = connections_find(query->oscquery->connections, query->channel);
    if (connection && (!query->text || query->status == HTTP_STATUS_OK))
        respond_json_text(connection, query->text);
    else if (connection)
        respond_text(connection, query->status,
                     query->status == HTTP_STATUS_NOT_FOUND ? NO_SUCH_ADDRESS : "");
    query->oscquery->context->needs_poll = true; /* The next query may begin. */
    discard(query);
}

void oscquery_take_reply(struct oscquery *oscquery, struct connection *connection,
                         const struct osc_message *reply)
{
    struct query *query = oscquery->queries[connection_slot(connection)];
    if (!query || !subtree_take_reply(&query->subtree, reply))
        return;
    oscquery->queries[connection_slot(connection)] = NULL;
    query->job = (struct job){write_answer, send_answer};
    workers_run(oscquery->context->loop, &query->job);
}

void oscquery_abandon(struct oscquery *oscquery, struct connection *connection)
{
    struct query **query = &oscquery->queries[connection_slot(connection)];
    if (*query)
        discard(*query);
    *query = NULL;
}
