/* What a client asks for itself, or of the daemon as a whole. */
#include <math.h>
#include <string.h>

#include "control/addresses/token.h"
#include "control/state.h"

static bool make_sync(struct call *call)
{
    struct token token;
    return call_expect(call, 0, 1, "one token at most") && token_read(call, 0, &token) &&
           call_queue(call, token_attachment(&token));
}

static void conclude_sync(const struct reply *reply)
{
    struct osc_argument token = token_of(reply);
    struct reply synced = *reply;
    synced.address = "/synced";
    reply_send(&synced, &token, 1);
}

const struct value_type sync_type = {.make = make_sync, .conclude = conclude_sync};

/* The notices that the pattern matches ride in `id`, a bit for each. */
static bool read_notices(struct call *call)
{
    char text[PATTERN_BYTES];
    struct pattern pattern;
    if (!call_expect(call, 1, 1, "one pattern") || !call_pattern(call, text, &pattern))
        return false;
    call->command.id = 0;
    for (int notice = 0; notice < NOTICE_COUNT; notice++)
        call->command.id |= (uint32_t)pattern_matches(&pattern, notice_addresses[notice]) << notice;
    return call->command.id != 0 || call_refuse(call, ERROR_BAD_ARGUMENT,
                                                "the pattern matches no notice; /on/* matches all");
}

static void conclude_subscribe(const struct reply *reply)
{
    struct control *control = reply->control;
    if (!subscribers_add(&control->subscribers, reply->client, reply->command->id,
                         control_now(control)))
        reply_error(reply, ERROR_LIMIT, "256 clients have subscriptions");
}

const struct value_type subscribe_type = {.read = read_notices, .conclude = conclude_subscribe};

static bool read_unsubscribe(struct call *call)
{
    call->command.id = UINT32_MAX;
    return call->count == 0 || read_notices(call);
}

static void conclude_unsubscribe(const struct reply *reply)
{
    subscribers_remove(&reply->control->subscribers, reply->client, reply->command->id);
}

const struct value_type unsubscribe_type = {.read = read_unsubscribe,
                                            .conclude = conclude_unsubscribe};

static bool read_seed(struct call *call)
{
    if (!call_expect(call, 1, 1, "a whole number"))
        return false;
    if (!osc_is_whole(&call->arguments[0]))
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a seed is a whole number");
    call->command.seed = (uint64_t)osc_whole(&call->arguments[0]);
    return true;
}

const struct value_type seed_type = {.read = read_seed};

static void conclude_quit(const struct reply *reply)
{
    reply->control->hooks.quit(reply->control->hooks.context);
}

const struct value_type quit_type = {.conclude = conclude_quit};
