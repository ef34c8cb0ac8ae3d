/* What a client asks for itself. Each takes effect in its turn, as any other message does. */
#include "base/units.h"
#include "control/addresses/call.h"
#include "control/state.h"

#define LONGEST_LEASE 86400.0

static struct member *enrol(const struct reply *reply)
{
    struct member *member = member_enrol(reply->control, reply->client);
    if (!member)
        reply_error(reply, ERROR_LIMIT, MEMBERS_FULL);
    return member;
}

/* As a command's `which`. First values that are too many to go with a subscription are begun by a
 * second command. */
enum { BEGIN_SUBSCRIPTION, BEGIN_FIRST_VALUES };

static bool make_subscribe(struct call *call)
{
    char text[PATTERN_BYTES];
    if (!call_queue_pattern(call, text))
        return false;
    if (feedback_ask_first_values(call, text))
        return true;
    call->command.which = BEGIN_FIRST_VALUES;
    return call_queue_pattern(call, text);
}

static void conclude_subscribe(const struct reply *reply)
{
    if (reply->command->which == BEGIN_FIRST_VALUES) {
        feedback_queue_first_values(reply->control, reply->client, reply->attachment);
        return;
    }
    struct member *member = enrol(reply);
    if (member && !subscription_begin(reply->control, member, reply->attachment))
        reply_error(reply, ERROR_LIMIT,
                    "a client may subscribe to 256 patterns and 16,384 addresses");
}

const struct value_type subscribe_type = {
    .types = "s", .make = make_subscribe, .conclude = conclude_subscribe};

static bool make_unsubscribe(struct call *call)
{
    char text[PATTERN_BYTES];
    return call->count > 0 ? call_queue_pattern(call, text)
                           : call_queue(call, (struct attachment){"", 1});
}

static void conclude_unsubscribe(const struct reply *reply)
{
    struct member *member = member_find(reply->control, reply->client);
    const char *text = reply->attachment;
    if (member && text[0])
        subscription_end(reply->control, member, text);
    else if (member)
        subscriptions_end_all(reply->control, member);
}

const struct value_type unsubscribe_type = {
    .types = "s", .make = make_unsubscribe, .conclude = conclude_unsubscribe};

static void conclude_refresh(const struct reply *reply)
{
    feedback_refresh(reply->control, reply->client);
}

const struct value_type refresh_type = {.conclude = conclude_refresh};

static bool read_reply_port(struct call *call)
{
    double *port = &call->command.number;
    if (!call_expect(call, 1, 1, "a port") || !call_number(call, 0, port))
        return false;
    if (call->delivery->client->transport == OVER_HTTP)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a WebSocket's replies come back on it");
    return (*port >= 0 && *port <= UINT16_MAX && *port == floor(*port)) ||
           call_refuse(call, ERROR_BAD_ARGUMENT,
                       "a port is a whole number up to 65535; 0 undoes it");
}

/* With 0 there is nothing to remember, so it is never refused. */
static struct member *member_to_change(const struct reply *reply)
{
    return reply->command->number > 0 ? enrol(reply) : member_find(reply->control, reply->client);
}

static void conclude_reply_to(const struct reply *reply)
{
    struct member *member = member_to_change(reply);
    if (member)
        member->reply_port = (uint16_t)reply->command->number;
}

const struct value_type reply_to_type = {
    .types = "i", .read = read_reply_port, .conclude = conclude_reply_to};

static bool read_lease(struct call *call)
{
    return call_expect(call, 1, 1, "the seconds") && call_number(call, 0, &call->command.number);
}

static void conclude_lease(const struct reply *reply)
{
    struct member *member = member_to_change(reply);
    double seconds = clamp(reply->command->number, 0, LONGEST_LEASE);
    if (member)
        member->lease = (int64_t)ceil(seconds * reply->control->link->rate);
}

const struct value_type lease_type = {.types = "f", .read = read_lease, .conclude = conclude_lease};

/* What the client sends next waits, so that it is not cleared up with the rest. */
static bool make_leave(struct call *call)
{
    call->command.packet = call->delivery->control->packets;
    if (!call_queue(call, (struct attachment){0}))
        return false;
    outbox_block_client(call->delivery->control);
    return true;
}

static void conclude_leave(const struct reply *reply)
{
    struct member *member = member_find(reply->control, reply->client);
    if (member && member->lease > 0)
        leases_end(reply->control, member, reply->command->packet);
}

const struct value_type leave_type = {.make = make_leave, .conclude = conclude_leave};
