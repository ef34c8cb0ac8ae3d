/* Speaks HTTP and WebSocket to a daemon over plain sockets, so that a test decides every byte. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <sys/types.h>

#include "foleyd/programs.h"
#include "osc/message.h"

#define UPGRADE                                                                  \
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" \
    "Sec-WebSocket-Key: c2l4dGVlbiBieXRlcyEhIQ==\r\n"

/* Chooses a free port, which all later calls use. */
const char *web_choose_port(void);
const char *web_port(void);

/* Starts the daemon with this project, and with HTTP on such a port. */
pid_t web_start(const char *project, const char *const *arguments);
/* Ends the daemon with /quit, which must go well. */
void web_stop(pid_t daemon);

/* Makes connections go from one loopback address to another, until web_choose_port(). */
void web_route(const char *from, const char *to);
/* Returns -1 if the connection is refused. */
int web_connect(void);

/* A response lasts until the next request. Its status is 0 if the connection closed without one. */
struct response {
    int status;
    const char *head, *body;
};

/* `line` is such as "GET /"; `headers` may be empty, or replace the usual Host. */
int web_send_request(const char *line, const char *headers);
struct response web_read_response(int socket);
struct response web_request(const char *line, const char *headers);
struct response web_get(const char *path);
/* The status must be 200. The result lasts until the next call. */
json_t *web_json(const char *path);

enum { WS_MORE = 0, WS_TEXT = 1, WS_BINARY = 2, WS_PING = 9, WS_FINAL = 0x80 };

int ws_open(void);
void ws_send_frame(int socket, int kind, const void *bytes, size_t size);
void ws_send_text(int socket, const char *text);
void ws_send(int socket, const struct osc_message *message);
/* Sends WORDS(address, argument...), read as in a script. */
void ws_say(int socket, const char *const *words);

/* Returns the next message, with OSC as a script spells it, or "" once closed. The text lasts until
 * the next call. */
const char *ws_next(int socket);
/* Sends /sync, and returns what comes before its answer, with "|" after each. */
const char *ws_settle(int socket);
