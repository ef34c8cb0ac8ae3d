#include "control/sessions/sessions.h"

enum { LAPSE_SECONDS = 600 };

void sessions_init(struct sessions *sessions, const struct host *host, struct arena *arena)
{
    sessions->host = host;
    list_init(&sessions->open);
    table_init(&sessions->by_client, arena, MAX_SESSIONS);
}

struct client_session *session_find(const struct sessions *sessions, const struct client *client)
{
    if (sessions->count == 0)
        return NULL;
    struct table_entry *entry = table_find(&sessions->by_client, client_hash(client));
    while (entry && !client_equals(&((struct client_session *)entry)->client, client))
        entry = table_find_next(entry);
    return (struct client_session *)entry;
}

void sessions_note_packet(struct sessions *sessions, const struct client *client, int64_t now)
{
    struct client_session *session = session_find(sessions, client);
    sessions->packets++;
    sessions->last_packet_at = now;
    if (session)
        session->last_packet_at = now;
}

bool session_has_lapsed(const struct sessions *sessions, const struct client_session *session,
                        int64_t now)
{
    int64_t silence = now - MAX(session->last_packet_at, session->last_keep_alive_at);
    return !session->is_surface && silence > (int64_t)LAPSE_SECONDS * sessions->host->link->rate;
}

void session_close(struct sessions *sessions, struct client_session *session)
{
    table_remove(&sessions->by_client, &session->entry);
    list_remove(&session->link);
    session->is_open = false;
    sessions->count--;
}

/* A reply port is kept however long its client is silent, until its slot is needed. */
static struct client_session *free_slot(struct sessions *sessions, int64_t now)
{
    for (size_t i = 0; i < MAX_SESSIONS; i++) {
        if (!sessions->slots[i].is_open)
            return &sessions->slots[i];
    }
    LIST_EACH(struct client_session, session, &sessions->open, link) {
        if (session->lease == 0 && !session->is_subscribed &&
            session_has_lapsed(sessions, session, now)) {
            session_close(sessions, session);
            return session;
        }
    }
    return NULL;
}

struct client_session *session_open(struct sessions *sessions, const struct client *client)
{
    int64_t now = host_now(sessions->host);
    struct client_session *session = session_find(sessions, client);
    if (session || !(session = free_slot(sessions, now)))
        return session;
    *session = (struct client_session){.client = *client, .is_open = true, .last_packet_at = now};
    table_add(&sessions->by_client, &session->entry, client_hash(client));
    list_append(&sessions->open, &session->link);
    sessions->count++;
    return session;
}

void sessions_rotate(struct sessions *sessions, struct client_session *last)
{
    list_remove(&sessions->open);
    list_append(last->link.next, &sessions->open);
}

struct client sessions_destination(const struct sessions *sessions, const struct client *client)
{
    const struct client_session *session = session_find(sessions, client);
    struct client to = *client;
    if (session && session->reply_port)
        to.port = session->reply_port;
    return to;
}

void sessions_send(const struct sessions *sessions, const struct client *client,
                   const struct osc_message *message)
{
    const struct control_hooks *hooks = &sessions->host->hooks;
    struct client to = sessions_destination(sessions, client);
    hooks->send(hooks->context, &to, message);
}

void sessions_notify(const struct sessions *sessions, const struct client *client,
                     const struct osc_message *message)
{
    const struct control_hooks *hooks = &sessions->host->hooks;
    struct client to = sessions_destination(sessions, client);
    (hooks->notify ? hooks->notify : hooks->send)(hooks->context, &to, message);
}
