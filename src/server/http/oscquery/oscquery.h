/* Answers OSCQuery requests: lists the addresses, asks the engine for their values, and has a
 * worker write the JSON. */
#pragma once

#include "server/http/connection/connection.h"
#include "server/net/transport.h"

/* The owner sets the first three members and zeroes the rest. */
struct oscquery {
    struct transport_context *context;
    struct connections *connections;
    uint16_t osc_port;

    struct query *queries[MAX_CONNECTIONS]; /* A query is here, in its connection's slot, until a
                                               worker takes it. */
    uint32_t running;
};

/* `attribute` is what follows the question mark, and may be empty. */
void oscquery_ask(struct oscquery *oscquery, struct connection *connection, const char *path,
                  const char *attribute);

/* Begins the connection's query, if one is waiting and its turn has come. */
void oscquery_poll(struct oscquery *oscquery, struct connection *connection);

/* Takes a reply that the control side has sent to a connection with a query. */
void oscquery_take_reply(struct oscquery *oscquery, struct connection *connection,
                         const struct osc_message *reply);

/* Discards the query of a connection that has gone. */
void oscquery_abandon(struct oscquery *oscquery, struct connection *connection);
