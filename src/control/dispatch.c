#include "control/dispatch.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/call.h"
#include "control/addresses/expand.h"
#include "control/addresses/tree.h"
#include "control/state.h"
#include "osc/pattern.h"

/* A draft of this many goes at the end of its packet, since the engine cannot split a batch. */
enum { BATCH_COMMANDS = 512 };

/* What control surfaces send unasked, and our own replies, should a client send them back. */
static const char *const chatter[] = {"/ping",  "/accxyz",  "/error",   "/synced", "/done",
                                      "/voice", "/playing", "/address", "/heard",  "/why"};

void delivery_begin(struct delivery *delivery, struct control *control, const struct client *client,
                    int64_t now)
{
    delivery->control = control;
    delivery->client = client;
    delivery->arrived = now;
    delivery->frame = AT_ONCE;
    delivery->first = control->outbox.count;
    delivery->calls = delivery->steps = 0;
    delivery->refusal.code = ERROR_NONE;
}

void delivery_refuse(struct delivery *delivery, const char *address, enum error_code code,
                     const char *explanation)
{
    if (delivery->refusal.code != ERROR_NONE)
        return;
    delivery->refusal.code = code;
    snprintf(delivery->refusal.explanation, EXPLANATION_BYTES, "%s", explanation);
    snprintf(delivery->refused_address, ERROR_ADDRESS_BYTES, "%s", address);
}

static void queue_refusal(struct delivery *delivery, const char *address,
                          const struct refusal *refusal)
{
    struct request request = {*delivery->client, .frame = delivery->frame};
    outbox_refuse(delivery->control, request, refusal->code, address, refusal->explanation);
}

bool delivery_end(struct delivery *delivery)
{
    bool stands = delivery->refusal.code == ERROR_NONE;
    if (!stands) {
        outbox_truncate(delivery->control, delivery->first);
        delivery->frame = AT_ONCE;
        queue_refusal(delivery, delivery->refused_address, &delivery->refusal);
    }
    if (delivery->control->outbox.count >= BATCH_COMMANDS)
        outbox_flush(delivery->control);
    return stands;
}

static bool has_prefix(const char *address, const char *prefix)
{
    return strncmp(address, prefix, strlen(prefix)) == 0;
}

/* Leaves the slash that follows it. */
static bool take_prefix(const char **path, const char *prefix)
{
    bool found = has_prefix(*path, prefix);
    *path += found ? strlen(prefix) - 1 : 0;
    return found;
}

static bool is_chatter(const char *address)
{
    for (size_t i = 0; i < COUNT_OF(chatter); i++) {
        if (strcmp(address, chatter[i]) == 0)
            return true;
    }
    /* TouchOSC can tell of each touch at its control's address with /z added. */
    return has_prefix(address, "/on/") || strcmp(strrchr(address, '/'), "/z") == 0;
}

void dispatch_message(struct delivery *delivery, const struct osc_message *message)
{
    if (delivery->refusal.code != ERROR_NONE)
        return;
    struct refusal refusal;
    refusal.code = ERROR_NONE;
    struct call call = call_begin(delivery, message, &refusal);
    const char *path = message->address;
    call.normalised = take_prefix(&path, NORM_PREFIX "/");
    call.now = take_prefix(&path, NOW_PREFIX "/");

    if (pattern_is(path))
        expand_pattern(&call, path);
    else if (tree_resolve(delivery->control->tree, path + 1, &call))
        call_make(&call);
    else if (is_chatter(path))
        return;
    if (refusal.code != ERROR_NONE)
        queue_refusal(delivery, message->address, &refusal);
}
