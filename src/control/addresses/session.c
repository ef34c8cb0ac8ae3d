/* The addresses that change a client's own session. Each takes effect in its turn, as any other
 * message does. */
#include "base/units.h"
#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/feedback/feedback.h"
#include "control/leases/leases.h"
#include "control/queue/blocked_clients.h"

#define MAX_LEASE_SECONDS 86400.0

static struct client_session *open_session(const struct reply *reply)
{
    struct client_session *session = session_open(reply->dispatcher->sessions, reply->client);
    if (!session)
        reply_error(reply, ERROR_LIMIT, "256 clients have subscriptions, leases or reply ports");
    return session;
}

/* These are values of a command's `which`. First values that are too many to go with their
 * subscription are begun by a second command. */
enum { BEGIN_SUBSCRIPTION, BEGIN_FIRST_VALUES };

static bool make_subscribe(struct call *call)
{
    char text[PATTERN_BYTES];
    if (!call_queue_pattern(call, text))
        return false;
    if (feedback_query_first_values(call_services(call)->feedback, call->delivery, text))
        return true;
    call->command.which = BEGIN_FIRST_VALUES;
    return call_queue_pattern(call, text);
}

static void finish_subscribe(const struct reply *reply)
{
    if (reply->command->which == BEGIN_FIRST_VALUES) {
        feedback_queue_first_values(reply_services(reply)->feedback, reply->client,
                                    reply->attachment);
        return;
    }
    struct client_session *session = open_session(reply);
    if (session && !feedback_subscribe(reply_services(reply)->feedback, session, reply->attachment))
        reply_error(reply, ERROR_LIMIT,
                    "a client may subscribe to 256 patterns and 16,384 addresses");
}

const struct value_type subscribe_type = {
    .types = "s", .make = make_subscribe, .finish = finish_subscribe};

static bool make_unsubscribe(struct call *call)
{
    char text[PATTERN_BYTES];
    return call->count > 0 ? call_queue_pattern(call, text)
                           : call_queue(call, (struct attachment){"", 1});
}

static void finish_unsubscribe(const struct reply *reply)
{
    struct client_session *session = session_find(reply->dispatcher->sessions, reply->client);
    const char *text = reply->attachment;
    if (session)
        feedback_unsubscribe(reply_services(reply)->feedback, session, text[0] ? text : NULL);
}

const struct value_type unsubscribe_type = {
    .types = "s", .make = make_unsubscribe, .finish = finish_unsubscribe};

static void finish_refresh(const struct reply *reply)
{
    feedback_refresh(reply_services(reply)->feedback, reply->client);
}

const struct value_type refresh_type = {.finish = finish_refresh};

static bool read_reply_port(struct call *call)
{
    double *port = &call->command.number;
    if (!call_expect(call, 1, 1, "a port") || !call_number(call, 0, port))
        return false;
    if (client_is_connected(call->delivery->client))
        return call_refuse(call, ERROR_BAD_ARGUMENT,
                           "replies come back on the WebSocket or the TCP connection");
    return (*port >= 0 && *port <= UINT16_MAX && *port == floor(*port)) ||
           call_refuse(call, ERROR_BAD_ARGUMENT,
                       "a port is a whole number up to 65535; 0 undoes it");
}

/* With 0 there is nothing to resession, so the message is never refused. */
static struct client_session *session_to_change(const struct reply *reply)
{
    return reply->command->number > 0 ? open_session(reply)
                                      : session_find(reply->dispatcher->sessions, reply->client);
}

static void finish_reply_to(const struct reply *reply)
{
    struct client_session *session = session_to_change(reply);
    if (session)
        session->reply_port = (uint16_t)reply->command->number;
}

const struct value_type reply_to_type = {
    .types = "i", .read = read_reply_port, .finish = finish_reply_to};

static bool read_lease(struct call *call)
{
    return call_expect(call, 1, 1, "the seconds") && call_number(call, 0, &call->command.number);
}

static void finish_lease(const struct reply *reply)
{
    struct client_session *session = session_to_change(reply);
    double seconds = clamp(reply->command->number, 0, MAX_LEASE_SECONDS);
    if (session)
        session->lease = (int64_t)ceil(seconds * reply->dispatcher->host->link->rate);
}

const struct value_type lease_type = {.types = "f", .read = read_lease, .finish = finish_lease};

/* What the client sends next waits, so that it is not undone with the rest. */
static bool make_leave(struct call *call)
{
    const struct dispatcher *dispatcher = call->delivery->dispatcher;
    call->command.packet = dispatcher->sessions->packets;
    if (!call_queue(call, (struct attachment){0}))
        return false;
    uint32_t *blocks = blocked_clients_block(call_services(call)->blocked, call->delivery->client);
    command_queue_set_pending(dispatcher->queue, blocks);
    return true;
}

static void finish_leave(const struct reply *reply)
{
    struct client_session *session = session_find(reply->dispatcher->sessions, reply->client);
    if (session && session->lease > 0)
        leases_end(reply_services(reply)->leases, session, reply->command->packet);
}

const struct value_type leave_type = {.make = make_leave, .finish = finish_leave};
