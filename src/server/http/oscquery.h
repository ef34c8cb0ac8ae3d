/* Answers OSCQuery requests: lists the addresses, asks the engine for their values, and has a
 * worker write the JSON. */
#pragma once

#include "osc/message.h"
#include "server/http/connection.h"

/* `attribute` is what follows the question mark, and may be empty. */
void oscquery_ask(struct connection *connection, const char *path, const char *attribute);

/* Takes a reply from the control side to a connection that has asked. */
void oscquery_hear(struct connection *connection, const struct osc_message *reply);

/* Begins the request, if it is waiting and its turn has come. */
void oscquery_poll(struct connection *connection);

/* For a connection that has gone. */
void oscquery_abandon(struct connection *connection);
