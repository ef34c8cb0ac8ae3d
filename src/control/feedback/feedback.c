#include "control/feedback/feedback.h"

#include <stdio.h>
#include <string.h>

#include "control/sessions/slice.h"
#include "osc/packet.h"

static struct subscriber *subscriber_of(struct feedback *feedback,
                                        const struct client_session *session)
{
    return &feedback->subscribers[session - feedback->sessions->slots];
}

/* Returns NULL if the client has no session. */
static struct subscriber *find_subscriber(struct feedback *feedback, const struct client *client)
{
    const struct client_session *session = session_find(feedback->sessions, client);
    return session ? subscriber_of(feedback, session) : NULL;
}

static void subscriber_init(struct feedback *feedback, struct subscriber *subscriber)
{
    subscriptions_init(&subscriber->subscriptions, &feedback->subscriptions);
    changes_init(&subscriber->changes, &feedback->changes);
    passes_init(&subscriber->passes, &subscriber->subscriptions);
    subscriber->is_stale = false;
}

void feedback_init(struct feedback *feedback, struct dispatcher *dispatcher, struct arena *arena)
{
    feedback->dispatcher = dispatcher;
    feedback->sessions = dispatcher->sessions;
    feedback->steps = slice_steps_per_turn(dispatcher->host);
    subscription_table_init(&feedback->subscriptions, arena);
    change_table_init(&feedback->changes, arena);
    for (size_t i = 0; i < MAX_SESSIONS; i++)
        subscriber_init(feedback, &feedback->subscribers[i]);
}

void feedback_free(struct feedback *feedback)
{
    LIST_EACH(struct client_session, session, &feedback->sessions->open, link)
        feedback_unsubscribe(feedback, session, NULL);
}

static void tell_engine_of_trace(struct feedback *feedback)
{
    uint32_t notices = 0;
    LIST_EACH(struct client_session, session, &feedback->sessions->open, link)
        notices |= subscriber_of(feedback, session)->subscriptions.notices;
    feedback->dispatcher->host->link->trace_epoch =
        notices & 1u << NOTICE_TRACE ? feedback->trace_subscriptions : 0;
}

bool feedback_subscribe(struct feedback *feedback, struct client_session *session, const char *text)
{
    bool is_added = subscriptions_add(&subscriber_of(feedback, session)->subscriptions, text);
    session->is_subscribed |= is_added;
    if (is_added && strcmp(text, notice_addresses[NOTICE_TRACE]) == 0) {
        feedback->trace_subscriptions++;
        tell_engine_of_trace(feedback);
    }
    return is_added;
}

void feedback_unsubscribe(struct feedback *feedback, struct client_session *session,
                          const char *text)
{
    struct subscriber *subscriber = subscriber_of(feedback, session);
    bool had_trace = subscriber->subscriptions.notices & 1u << NOTICE_TRACE;
    if (text) {
        subscriptions_remove(&subscriber->subscriptions, text);
    } else {
        subscriptions_clear(&subscriber->subscriptions);
        changes_clear(&subscriber->changes);
    }
    session->is_subscribed = subscriber->subscriptions.tapers != 0;
    if (had_trace)
        tell_engine_of_trace(feedback);
}

void feedback_forget(struct feedback *feedback, struct client_session *session)
{
    feedback_unsubscribe(feedback, session, NULL);
    subscriber_init(feedback, subscriber_of(feedback, session));
}

bool feedback_query_first_values(struct feedback *feedback, struct delivery *delivery,
                                 const char *text)
{
    return passes_query_first_values(delivery, text, &feedback->steps);
}

void feedback_queue_first_values(struct feedback *feedback, const struct client *client,
                                 const char *text)
{
    struct subscriber *subscriber = find_subscriber(feedback, client);
    struct subscription *subscription =
        subscriber ? subscriptions_find(&subscriber->subscriptions, text) : NULL;
    if (subscription)
        passes_queue(&subscriber->passes, subscription, PASS_FIRST_VALUES);
}

bool feedback_owes_first_values(struct feedback *feedback, const struct client *client)
{
    const struct subscriber *subscriber = find_subscriber(feedback, client);
    return subscriber && passes_owe_first_values(&subscriber->passes, feedback->dispatcher->queue);
}

static bool share_a_host(const struct client *a, const struct client *b)
{
    return memcmp(a->host, b->host, sizeof a->host) == 0 ||
           (client_is_loopback(a) && client_is_loopback(b));
}

void feedback_refresh(struct feedback *feedback, const struct client *client)
{
    LIST_EACH(struct client_session, session, &feedback->sessions->open, link) {
        subscriber_of(feedback, session)->is_stale |=
            (session->is_surface ? share_a_host : client_equals)(&session->client, client);
    }
}

void feedback_refresh_all(struct feedback *feedback)
{
    feedback->is_stale = true;
}

/* A surface sends from a port of its own choosing, so it is known by its host. */
static bool is_setter(const struct client_session *session, const struct client *setter)
{
    const struct client *client = &session->client;
    if (!setter || !session->is_surface)
        return setter && client_equals(client, setter);
    return setter->transport == OVER_UDP && !client_is_loopback(client) &&
           memcmp(client->host, setter->host, sizeof client->host) == 0;
}

void feedback_mark(struct feedback *feedback, const char *address, const char *keyword,
                   const struct client *setter)
{
    LIST_EACH(struct client_session, session, &feedback->sessions->open, link) {
        struct subscriber *subscriber = subscriber_of(feedback, session);
        for (enum taper taper = 0; taper < TAPER_COUNT; taper++) {
            char prefixed[OSC_MAX_ADDRESS];
            if (!(subscriber->subscriptions.tapers & 1u << taper))
                continue;
            snprintf(prefixed, sizeof prefixed, "%s%s", taper_prefixes[taper], address);
            changes_mark(&subscriber->changes, &subscriber->subscriptions, prefixed, keyword,
                         is_setter(session, setter));
        }
    }
}

bool feedback_take_answer(struct feedback *feedback, const struct client *client,
                          const char *address)
{
    struct subscriber *subscriber = find_subscriber(feedback, client);
    int64_t now = host_now(feedback->dispatcher->host);
    return subscriber && changes_take_answer(&subscriber->changes, address, now) &&
           subscriptions_match(&subscriber->subscriptions, address, NULL);
}

void feedback_notify(struct feedback *feedback, enum notice notice,
                     const struct osc_argument *arguments, uint32_t count)
{
    struct osc_message message = {notice_addresses[notice], arguments, count};
    LIST_EACH(struct client_session, session, &feedback->sessions->open, link) {
        if (subscriber_of(feedback, session)->subscriptions.notices & 1u << notice)
            sessions_notify(feedback->sessions, &session->client, &message);
    }
}

/* While passes are unfinished, the sessions that have had a slice go to the back of the list, so
 * that each has its share of the time. */
bool feedback_poll(struct feedback *feedback, int64_t now)
{
    struct dispatcher *dispatcher = feedback->dispatcher;
    int64_t period = dispatcher->host->link->rate / FEEDBACK_PER_SECOND + 1;
    bool ticks = now >= feedback->next_tick, is_busy = false;
    struct client_session *last_served = NULL;
    feedback->steps = slice_steps_per_turn(dispatcher->host);
    LIST_EACH(struct client_session, session, &feedback->sessions->open, link) {
        struct subscriber *subscriber = subscriber_of(feedback, session);
        if (ticks) {
            passes_tick(&subscriber->passes, feedback->is_stale || subscriber->is_stale);
            changes_tick(&subscriber->changes);
            subscriber->is_stale = false;
        }
        if (passes_query_slice(&subscriber->passes, dispatcher, &session->client, &feedback->steps))
            last_served = session;
        is_busy |= last_served && !list_is_empty(&subscriber->passes.due);
        changes_query(&subscriber->changes, dispatcher, &session->client, now);
    }
    if (is_busy)
        sessions_rotate(feedback->sessions, last_served);
    if (ticks) {
        feedback->next_tick = MAX(feedback->next_tick, now - period / 2) + period;
        feedback->is_stale = false;
    }
    /* Subscriptions that begin before the next poll have a turn of their own. */
    feedback->steps = slice_steps_per_turn(dispatcher->host);
    return is_busy;
}
