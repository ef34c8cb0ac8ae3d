/* A connection as a client of the control side: OSC in binary messages, both ways. */
#pragma once

#include "osc/message.h"
#include "server/http/connection.h"

void websocket_begin(struct connection *connection);

/* Takes any piece of a message. */
void websocket_receive(struct connection *connection, const void *piece, size_t size);

void websocket_send(struct connection *connection, const struct osc_message *message);
/* The text must be no longer than a reply. */
void websocket_send_text(struct connection *connection, const char *text);

/* When it may be written to. False if it should close. */
bool websocket_write(struct connection *connection);

/* Keeps its subscriptions, pauses or resumes its reading, and drops it if it stays behind. */
void websocket_poll(struct connection *connection);
