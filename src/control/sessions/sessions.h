/* A session is what the daemon remembers of a client that has subscriptions, a lease or a reply
 * port. Every message to a client is sent from here, so that it goes to the right port. */
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "control/host/host.h"

enum { MAX_SESSIONS = 256 };

struct client_session {
    struct table_entry entry;
    struct list link;
    struct client client;
    bool is_open, is_subscribed;
    bool is_surface;     /* A surface of --feedback never lapses, and sends from another port. */
    uint16_t reply_port; /* With 0, replies go to the port that the client sends from. */
    int64_t last_packet_at, last_keep_alive_at;
    int64_t lease; /* The lease's length in frames, or 0 for none. */
};

struct sessions {
    const struct host *host;
    struct table by_client;
    struct list open;
    uint32_t count;
    uint64_t packets; /* The count of packets from all clients, which also numbers the latest. */
    int64_t last_packet_at;
    struct client_session slots[MAX_SESSIONS];
};

void sessions_init(struct sessions *sessions, const struct host *host, struct arena *arena);
void sessions_note_packet(struct sessions *sessions, const struct client *client, int64_t now);

/* Returns NULL if the client has no session. */
struct client_session *session_find(const struct sessions *sessions, const struct client *client);

/* Finds the client's session or opens one. Returns NULL if there are too many. */
struct client_session *session_open(struct sessions *sessions, const struct client *client);
void session_close(struct sessions *sessions, struct client_session *session);

/* Tells whether the client has been silent for ten minutes, which ends its subscriptions. */
bool session_has_lapsed(const struct sessions *sessions, const struct client_session *session,
                        int64_t now);

/* Rotates the list of open sessions so that this one is last. */
void sessions_rotate(struct sessions *sessions, struct client_session *last);

/* Returns the client with the reply port that it has asked for, if any. */
struct client sessions_destination(const struct sessions *sessions, const struct client *client);
void sessions_send(const struct sessions *sessions, const struct client *client,
                   const struct osc_message *message);
/* Sends a notice or feedback, which come however slowly the client reads. */
void sessions_notify(const struct sessions *sessions, const struct client *client,
                     const struct osc_message *message);
