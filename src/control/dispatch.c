#include "control/dispatch.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/call.h"
#include "control/addresses/tree.h"
#include "control/addresses/walk.h"
#include "control/state.h"
#include "osc/pattern.h"

/* A draft of this many goes at its packet's end, since the engine splits a batch only at need. */
enum { BATCH_COMMANDS = 512 };

/* What control surfaces send unasked, and our own replies, should a client send them back. */
static const char *const chatter[] = {"/ping",  "/accxyz",  "/error",   "/synced", "/done",
                                      "/voice", "/playing", "/address", "/heard",  "/why"};

void delivery_begin(struct delivery *delivery, struct control *control, const struct client *client,
                    int64_t now)
{
    delivery->control = control;
    delivery->client = client;
    delivery->serial = ++control->deliveries;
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
    delivery->refusal.misspelling.slot = SLOT_NONE;
    snprintf(delivery->refusal.explanation, EXPLANATION_BYTES, "%s", explanation);
    snprintf(delivery->refused_address, ERROR_ADDRESS_BYTES, "%s", address);
}

static void queue_refusal(struct delivery *delivery, const char *address,
                          const struct refusal *refusal)
{
    struct request request = {*delivery->client, .misspelling = refusal->misspelling,
                              .frame = delivery->frame};
    outbox_refuse(delivery->control, request, refusal->code, address, refusal->explanation);
}

bool delivery_end(struct delivery *delivery)
{
    bool stands = delivery->refusal.code == ERROR_NONE;
    if (!stands) {
        outbox_truncate(delivery->control, delivery->first);
        errands_withdraw(delivery);
        reloads_withdraw(delivery);
        lobby_withdraw(delivery);
        delivery->frame = AT_ONCE;
        queue_refusal(delivery, delivery->refused_address, &delivery->refusal);
    }
    delivery->control->steps += delivery->steps;
    if (delivery->control->outbox.count >= BATCH_COMMANDS)
        outbox_flush(delivery->control);
    return stands;
}

static bool is_chatter(const char *address)
{
    for (size_t i = 0; i < COUNT_OF(chatter); i++) {
        if (strcmp(address, chatter[i]) == 0)
            return true;
    }
    /* TouchOSC can tell of each touch at its control's address with /z added. */
    return strncmp(address, "/on/", 4) == 0 || strcmp(strrchr(address, '/'), "/z") == 0;
}

static void make(void *context, struct call *call)
{
    (void)context;
    call_make(call);
}

/* False if its address is none that exists. */
static bool dispatch(struct call *call)
{
    const char *path = call->address + call->prefixes.length;
    if (pattern_is(path))
        walk_pattern(call, &(struct visitor){.visit = make, .guards_commands = true});
    else if (tree_resolve(call->delivery->control->tree, path + 1, call))
        call_make(call);
    else
        return false;
    return true;
}

void dispatch_message(struct delivery *delivery, const struct osc_message *message)
{
    if (delivery->refusal.code != ERROR_NONE)
        return;
    struct refusal refusal;
    refusal.code = ERROR_NONE;
    struct call call = call_begin(delivery, message, &refusal);
    if (!dispatch(&call) && is_chatter(message->address + call.prefixes.length))
        return;
    if (refusal.code != ERROR_NONE)
        queue_refusal(delivery, message->address, &refusal);
}

bool dispatch_message_for(struct control *control, const struct client *client, enum motive motive,
                          int64_t frame, const struct osc_message *message)
{
    struct delivery delivery;
    delivery_begin(&delivery, control, client, control_now(control));
    delivery.frame = frame;
    struct refusal ignored;
    ignored.code = ERROR_NONE;
    struct call call = call_begin(&delivery, message, &ignored);
    call.motive = motive;
    call.command.from_pattern = true;
    dispatch(&call);
    bool made_any = control->outbox.count > delivery.first;
    return delivery_end(&delivery) && made_any;
}

bool dispatch_for(struct control *control, const struct client *client, enum motive motive,
                  int64_t frame, const char *address)
{
    return dispatch_message_for(control, client, motive, frame,
                                &(struct osc_message){address, NULL, 0});
}
