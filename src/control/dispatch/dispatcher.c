#include "control/dispatch/dispatcher.h"

#include <string.h>

#include "control/dispatch/call.h"
#include "control/dispatch/tree.h"
#include "control/dispatch/walk.h"
#include "osc/pattern.h"

/* Control surfaces send some of these unasked. The others are our own replies, sent back. */
static const char *const ignored_addresses[] = {
    "/ping",    "/accxyz", "/error", "/synced", "/done",  "/voice", "/playing",
    "/address", "/heard",  "/why",   "/change", "/trace", "/placed"};

void dispatcher_set_model(struct dispatcher *dispatcher, const struct model *model)
{
    dispatcher->registry->model = model;
    suggestions_forget(&dispatcher->suggestions);
}

static bool is_ignored(const char *address)
{
    for (size_t i = 0; i < COUNT_OF(ignored_addresses); i++) {
        if (strcmp(address, ignored_addresses[i]) == 0)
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

/* Returns false if the address does not exist. */
static bool dispatch(struct call *call)
{
    const char *path = call->address + call->prefixes.length;
    if (pattern_is(path))
        walk_pattern(call, &(struct walk_visitor){.visit = make, .needs_literal_verbs = true});
    else if (tree_resolve(call->delivery->dispatcher->tree, path + 1, call))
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
    call.may_name_lost_event = true;
    if (!dispatch(&call) && is_ignored(message->address + call.prefixes.length))
        return;
    if (refusal.code != ERROR_NONE)
        delivery_queue_refusal(delivery, message->address, &refusal);
}

bool dispatch_message_for(struct dispatcher *dispatcher, const struct client *client,
                          enum requester requester, int64_t frame,
                          const struct osc_message *message)
{
    struct delivery delivery;
    delivery_begin(&delivery, dispatcher, client);
    delivery.frame = frame;
    struct refusal ignored;
    ignored.code = ERROR_NONE;
    struct call call = call_begin(&delivery, message, &ignored);
    call.requester = requester;
    call.command.from_pattern = true;
    dispatch(&call);
    bool made_any = dispatcher->queue->count > delivery.first;
    return delivery_end(&delivery) && made_any;
}

bool dispatch_for(struct dispatcher *dispatcher, const struct client *client,
                  enum requester requester, int64_t frame, const char *address)
{
    return dispatch_message_for(dispatcher, client, requester, frame,
                                &(struct osc_message){address, NULL, 0});
}
