/* The addresses for the daemon as a whole: /sync, /list, /seed, /headphones, /quit, the reloads and
 * the banks. */
#include <string.h>

#include "control/addresses/services.h"
#include "control/addresses/token.h"
#include "control/addresses/types.h"
#include "control/analysis/loudness.h"
#include "control/dispatch/tree.h"
#include "control/dispatch/walk.h"
#include "control/feedback/feedback.h"
#include "control/leases/leases.h"
#include "control/project/bank_states.h"
#include "control/project/headphone_switch.h"
#include "control/project/reloads.h"
#include "control/replies/long_replies.h"
#include "os/log.h"

static bool make_sync(struct call *call)
{
    struct token token;
    return call_expect(call, 0, 1, "one token at most") && token_read(call, 0, &token) &&
           call_queue(call, token_attachment(&token));
}

struct waiting_sync {
    struct long_reply long_reply;
    struct token token;
};

static void send_synced(const struct reply *reply)
{
    struct osc_argument token = token_of(reply);
    reply_send_at(reply, "/synced", &token, 1);
}

static bool send_synced_if_due(struct long_reply *long_reply, struct slice *slice)
{
    const struct reply *reply = &long_reply->reply;
    if (feedback_owes_first_values(reply_services(reply)->feedback, reply->client))
        return false;
    slice_spend(slice, 1, 0);
    send_synced(reply);
    return true;
}

/* Clients use /sync to know that they have had every answer, so it waits for the long ones. */
static void finish_sync(const struct reply *reply)
{
    static const struct long_reply_type type = {send_synced_if_due, NULL};
    const struct services *services = reply_services(reply);
    if (!long_replies_are_queued(services->long_replies, reply->client) &&
        !feedback_owes_first_values(services->feedback, reply->client)) {
        send_synced(reply);
        return;
    }
    struct waiting_sync *sync =
        long_reply_create(services->long_replies, reply, &type, sizeof *sync);
    if (!sync)
        return;
    sync->long_reply.reply.attachment =
        memcpy(&sync->token, reply->attachment, token_attachment(reply->attachment).size);
    long_reply_start(services->long_replies, &sync->long_reply);
}

const struct value_type sync_type = {.types = "i", .make = make_sync, .finish = finish_sync};

static bool make_list(struct call *call)
{
    char text[PATTERN_BYTES];
    return call_queue_pattern(call, text);
}

struct address_list {
    struct long_reply long_reply;
    struct walk_cursor cursor;
    struct slice *slice; /* The slice that is being sent. */
    uint32_t count;
    char pattern[];
};

static void list_address(void *context, struct call *call)
{
    static const char *const forms[] = {[FORM_TRIGGER] = "trigger",
                                        [FORM_ACTION] = "action",
                                        [FORM_VALUE] = "value",
                                        [FORM_QUERY] = "query"};
    struct address_list *list = context;
    const struct address *row = call->branch->row;
    struct osc_argument words[] = {osc_text(call->address), osc_text(forms[row->form]),
                                   osc_text(row->help)};
    reply_send_at(&list->long_reply.reply, "/address", words, COUNT_OF(words));
    slice_spend(list->slice, 1, 0);
    list->count++;
}

static bool send_addresses(struct long_reply *long_reply, struct slice *slice)
{
    struct address_list *list = (struct address_list *)long_reply;
    list->slice = slice;
    walk_addresses(long_reply->reply.dispatcher, list->pattern,
                   &(struct walk_visitor){list, .visit = list_address, .slice = slice,
                                          .cursor = &list->cursor});
    if (list->cursor.depth > 0)
        return false;
    reply_done(&long_reply->reply, list->count);
    slice_spend(slice, 1, 0);
    return true;
}

static void finish_list(const struct reply *reply)
{
    static const struct long_reply_type type = {send_addresses, NULL};
    struct long_replies *long_replies = reply_services(reply)->long_replies;
    size_t size = strlen(reply->attachment) + 1;
    struct address_list *list = long_reply_create(long_replies, reply, &type, sizeof *list + size);
    if (!list)
        return;
    memcpy(list->pattern, reply->attachment, size);
    long_reply_start(long_replies, &list->long_reply);
}

const struct value_type list_type = {.types = "s", .make = make_list, .finish = finish_list};

static bool read_seed(struct call *call)
{
    if (!call_expect(call, 1, 1, "a whole number"))
        return false;
    if (!osc_is_whole(&call->arguments[0]))
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a seed is a whole number");
    call->command.seed = (uint64_t)osc_whole(&call->arguments[0]);
    return true;
}

const struct value_type seed_type = {.types = "i", .read = read_seed};

static bool make_headphones(struct call *call)
{
    return read_flag(call) && headphone_switch_ask(call_services(call)->headphone_switch, call,
                                                   call->command.number != 0);
}

const struct value_type headphones_type = {
    .types = "i", .describe = describe_flag, .make = make_headphones, .answer = answer_whole};

bool is_trusted(struct call *call)
{
    return !call->delivery->client->is_guest ||
           call_refuse(call, ERROR_FORBIDDEN,
                       "only loopback and the hosts under --trust may do this");
}

static void finish_quit(const struct reply *reply)
{
    const struct control_hooks *hooks = &reply->dispatcher->host->hooks;
    hooks->quit(hooks->context);
}

const struct value_type quit_type = {.read = is_trusted, .finish = finish_quit};

static bool queue_reload(struct call *call)
{
    return reloads_add(call_services(call)->reloads, call);
}

static bool make_define(struct call *call)
{
    if (!is_trusted(call) || !call_expect(call, 1, 1, "one text"))
        return false;
    if (call->arguments[0].type != OSC_TEXT)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a definition is YAML, as text");
    return queue_reload(call);
}

static bool make_reload(struct call *call)
{
    return is_trusted(call) && queue_reload(call);
}

static void note_installed(const struct reply *reply)
{
    const struct services *services = reply_services(reply);
    project_versions_note_installed(services->versions, reply->command->version);
    bank_states_note_install(services->bank_states, reply->model);
    leases_note_install(services->leases, reply->request->row->which == RELOAD_RESET);
}

void finish_install(const struct reply *reply)
{
    const struct services *services = reply_services(reply);
    const struct model *model = reply->command->version->model;
    uint32_t events = model_count(model, NAMES_EVENT);
    enum reload_type type = reply->request->row->which;
    feedback_refresh_all(services->feedback);
    note_installed(reply);
    if (type == RELOAD_FROM_DISK)
        log_info("reloaded: %u event%s", events, events == 1 ? "" : "s");
    if (type == RELOAD_RESET)
        loudness_restart(services->loudness);
    else if (reply->request->requester == REQUESTER_CLIENT)
        reply_done(reply, events);
    if (model->storage != reply->model->storage)
        feedback_notify(services->feedback, NOTICE_RELOADED, NULL, 0);
}

const struct value_type define_type = {.types = "s", .make = make_define, .finish = finish_install};
const struct value_type reload_type = {.make = make_reload, .finish = finish_install};
const struct value_type reset_type = {.make = queue_reload, .finish = finish_install};

/* Of all that a bank has, only its portals have values that a subscriber could lack. */
static void finish_bank(const struct reply *reply)
{
    const struct model_version *version = reply->command->version;
    if (!version)
        return;
    note_installed(reply);
    if (version->model->map_storage != reply->model->map_storage)
        feedback_refresh_all(reply_services(reply)->feedback);
}

const struct value_type bank_type = {.make = queue_reload, .finish = finish_bank};
