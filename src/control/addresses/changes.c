/* The addresses for mixer values that differ from the project's: /changes, /revert and /save. */
#include <string.h>

#include "control/addresses/services.h"
#include "control/addresses/types.h"
#include "control/mixing/change_list.h"
#include "control/mixing/mixer_jobs.h"
#include "control/replies/long_replies.h"

#define EVERY_ADDRESS "//*"

/* Anything but a pattern is read as a trigger's argument. Returns false if there is no work. */
static bool read_pattern(struct call *call, char text[PATTERN_BYTES])
{
    struct pattern pattern;
    if (!call_expect(call, 0, 1, "one pattern at most"))
        return false;
    const struct osc_argument *argument = call->arguments;
    if (call->count == 1 && argument->type == OSC_TEXT && strcmp(argument->text, "bang") != 0)
        return call_pattern(call, text, &pattern);
    memcpy(text, EVERY_ADDRESS, sizeof EVERY_ADDRESS);
    return call_fires(call);
}

static bool make_changes(struct call *call)
{
    char text[PATTERN_BYTES];
    if (!read_pattern(call, text))
        return false;
    if (!change_list_prepare_query(call->delivery->dispatcher, call->delivery->client,
                                   &call->command))
        return call_refuse(call, ERROR_LIMIT, TOO_MANY_LISTINGS);
    return call_queue(call, (struct attachment){text, strlen(text) + 1});
}

struct changes_reply {
    struct long_reply long_reply;
    struct change_list list;
    uint32_t next, sent;
    char pattern[];
};

static bool send_changes(struct long_reply *long_reply, struct slice *slice)
{
    struct changes_reply *changes = (struct changes_reply *)long_reply;
    const struct reply *reply = &long_reply->reply;
    struct pattern pattern;
    pattern_compile(&pattern, changes->pattern);
    for (; changes->next < changes->list.count; changes->next++) {
        struct change_description change;
        if (slice_is_spent(slice))
            return false;
        change_describe(reply->dispatcher, changes->list.model,
                        &changes->list.changes[changes->next], &change);
        bool matches = pattern_matches(&pattern, change.address);
        struct osc_argument arguments[] = {osc_text(change.address), change.project, change.live};
        if (matches)
            reply_send_at(reply, "/change", arguments, COUNT_OF(arguments));
        changes->sent += matches;
        slice_spend(slice, matches, STEPS_PER_CHANGE);
    }
    reply_done(reply, changes->sent);
    return true;
}

static void release_changes(struct long_reply *long_reply)
{
    struct change_list *list = &((struct changes_reply *)long_reply)->list;
    listing_budget_refund(&long_reply->reply.dispatcher->queue->listings, long_reply->reply.client,
                          list->count);
    change_list_clear(list);
}

static void answer_changes(const struct reply *reply)
{
    static const struct long_reply_type type = {send_changes, release_changes};
    struct long_replies *long_replies = reply_services(reply)->long_replies;
    struct change_list list = {0};
    size_t size = strlen(reply->attachment) + 1;
    if (!change_list_take(&list, reply))
        return;
    struct changes_reply *changes =
        long_reply_create(long_replies, reply, &type, sizeof *changes + size);
    if (!changes) {
        change_list_clear(&list);
        return;
    }
    changes->list = list;
    memcpy(changes->pattern, reply->attachment, size);
    listing_budget_charge(&reply->dispatcher->queue->listings, reply->client, list.count);
    long_reply_start(long_replies, &changes->long_reply);
}

const struct value_type changes_type = {
    .types = "s", .make = make_changes, .answer = answer_changes, .is_never_captured = true};

static bool make_revert(struct call *call)
{
    char text[PATTERN_BYTES];
    return read_pattern(call, text) &&
           mixer_jobs_revert(call_services(call)->mixer_jobs, call, text);
}

const struct value_type revert_type = {
    .types = "s", .make = make_revert, .answer = mixer_jobs_take_changes};

static bool make_save(struct call *call)
{
    char text[PATTERN_BYTES];
    if (!read_pattern(call, text) || !is_trusted(call))
        return false;
    if (!call->delivery->dispatcher->host->hooks.run_job)
        return call_refuse(call, ERROR_FORBIDDEN, "a render does not change the project's files");
    return mixer_jobs_save(call_services(call)->mixer_jobs, call, text);
}

const struct value_type save_project_type = {
    .types = "s", .make = make_save, .answer = mixer_jobs_take_changes, .finish = finish_install};
