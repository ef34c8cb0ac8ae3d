#include "control/feedback.h"

#include <string.h>

#include "control/addresses/call.h"
#include "control/addresses/tree.h"
#include "control/addresses/walk.h"
#include "control/state.h"

/* Changes to one member in each tick. With more, all of them come less often. */
enum { ALLOWANCE = 1024 };

/* No slice is begun while this much waits for the engine, so that queries hold up no command. */
enum { BUSY_OUTBOX_BYTES = 1 << 20 };

/* What a subscription reaches */

struct reach {
    const char *text;
    struct prefixes prefixes;
    bool only_streams;
    const struct subscription *subscription; /* if what another has reached is to be left out */
    struct slice *slice;
    bool found_a_stream;
};

static bool names(const struct reach *reach, const char *word)
{
    return strstr(reach->text, word) != NULL;
}

/* What has no changes to speak of is sent on every tick. */
static bool is_stream(const struct reach *reach, const struct address *row)
{
    if (row->form != FORM_READING)
        return row->form == FORM_VALUE && reach->prefixes.now;
    if (row->type->ask)
        return false; /* a listing */
    if (row->operation == OP_STATE)
        return names(reach, "/state");
    if (reach->prefixes.taper == TAPER_NONE)
        return true;
    return (row->operation == OP_METER && names(reach, "meter")) ||
           (row->operation == OP_MODULATOR && names(reach, "/modulator"));
}

static bool is_reached(void *context, const struct address *row)
{
    const struct reach *reach = context;
    return is_stream(reach, row) || (row->form == FORM_VALUE && !reach->only_streams);
}

/* An earlier pattern may match a meter's address and yet not reach it, as /fader's do. */
static bool is_left_to_another(const struct subscription *own, const struct call *call)
{
    const struct subscription *first =
        subscription_for(call->delivery->control, own->member, call->address);
    if (!first || first == own)
        return !first;
    struct reach other = {first->text, first->prefixes, .only_streams = false};
    return is_reached(&other, call->branch->row);
}

static void ask(void *context, struct call *call)
{
    struct reach *reach = context;
    const struct address *row = call->branch->row;
    if (row->type->may_answer && !row->type->may_answer(call))
        return;
    reach->found_a_stream |= is_stream(reach, row);
    bool is_own = !reach->subscription || !is_left_to_another(reach->subscription, call);
    if (is_own)
        call_make(call);
    /* Finding out whose address it is may have tried each of the member's patterns. */
    slice_spend(reach->slice, is_own,
                reach->subscription ? reach->subscription->member->wildcard_count : 0);
}

/* Returns whether it has come to the end. Only a pattern needs a cursor. */
static bool walk_reach(struct delivery *delivery, struct reach *reach, struct walk_cursor *cursor)
{
    struct refusal ignored = {0};
    struct call call = call_begin(delivery, &(struct osc_message){reach->text, NULL, 0}, &ignored);
    call.motive = MOTIVE_VALUES;
    call.command.from_pattern = true;
    const char *path = reach->text + reach->prefixes.length;
    if (pattern_is(path)) {
        walk_pattern(&call, &(struct visitor){reach, is_reached, ask, false, reach->slice, cursor});
        return cursor->depth == 0;
    }
    if (tree_resolve(delivery->control->tree, path + 1, &call) &&
        is_reached(reach, call.branch->row))
        ask(reach, &call); /* a walk would try every name, for each of thousands */
    return true;
}

/* Passes */

static void queue_pass(struct subscription *subscription, enum pass pass)
{
    subscription->next_pass = MAX(subscription->next_pass, pass);
    if (list_is_empty(&subscription->due))
        list_append(&subscription->member->due, &subscription->due);
}

bool feedback_ask_first_values(const struct call *call, const char *text)
{
    struct control *control = call->delivery->control;
    size_t drafted = control->outbox.count;
    struct slice slice = slice_begin(control, call->delivery->client, &control->feedback.steps);
    struct reach reach = {text, prefixes_of(text), .slice = &slice};
    if (walk_reach(call->delivery, &reach, &(struct walk_cursor){0}))
        return true;
    outbox_truncate(control, drafted);
    return false;
}

void feedback_queue_first_values(struct control *control, const struct client *client,
                                 const char *text)
{
    const struct member *member = member_find(control, client);
    struct subscription *subscription = member ? subscription_find(control, member, text) : NULL;
    if (subscription)
        queue_pass(subscription, PASS_FIRST_VALUES);
}

static bool has_first_values_due(const struct member *member)
{
    LIST_EACH(struct subscription, subscription, &member->wildcards, link) {
        if (subscription->pass == PASS_FIRST_VALUES || subscription->next_pass == PASS_FIRST_VALUES)
            return true;
    }
    return false;
}

bool feedback_owes_first_values(const struct control *control, const struct client *client)
{
    const struct member *member = member_find(control, client);
    return member && (has_first_values_due(member) ||
                      !outbox_has_passed(&control->outbox, member->first_values_mark));
}

/* Plays and emitters come and go, so what may be under them is looked for every time. */
static void end_pass(struct subscription *subscription, const struct reach *reach)
{
    subscription->streams =
        subscription->has_found_a_stream || reach->prefixes.now || names(reach, "/state");
    subscription->has_found_a_stream = false;
    subscription->pass = PASS_NONE;
    list_remove(&subscription->due);
    if (subscription->next_pass != PASS_NONE)
        queue_pass(subscription, subscription->next_pass);
}

static void continue_pass(struct control *control, struct subscription *subscription,
                          struct slice *slice)
{
    if (subscription->pass == PASS_NONE) {
        subscription->pass = subscription->next_pass;
        subscription->next_pass = PASS_NONE;
    }
    struct reach reach = {
        subscription->text, subscription->prefixes, subscription->pass == PASS_STREAMS,
        subscription->pass == PASS_FIRST_VALUES ? NULL : subscription, .slice = slice};
    struct delivery delivery;
    delivery_begin(&delivery, control, &subscription->member->client, control_now(control));
    /* A walk begins by looking at every row of the table. */
    slice_spend(slice, 0, subscription->pattern ? (int64_t)address_count : 1);
    bool is_over = walk_reach(&delivery, &reach, subscription->cursor);
    delivery_end(&delivery);
    subscription->has_found_a_stream |= reach.found_a_stream;
    if (is_over)
        end_pass(subscription, &reach);
}

/* A member has one slice on its way at a time, so that its backlog tells how much more it can take.
 * False if it was given none. */
static bool ask_for_slice(struct control *control, struct member *member)
{
    struct outbox *outbox = &control->outbox;
    if (list_is_empty(&member->due) || !outbox_has_passed(outbox, member->slice_mark) ||
        (control->hooks.backlog && outbox->waiting_bytes > BUSY_OUTBOX_BYTES))
        return false;
    struct slice slice = slice_begin(control, &member->client, &control->feedback.steps);
    if (slice_is_spent(&slice))
        return false;
    bool has_first_values = has_first_values_due(member);
    while (!list_is_empty(&member->due) && !slice_is_spent(&slice))
        continue_pass(control, CONTAINER_OF(member->due.next, struct subscription, due), &slice);
    member->slice_mark = outbox_mark(control);
    if (has_first_values)
        member->first_values_mark = member->slice_mark;
    return true;
}

static bool share_a_host(const struct client *a, const struct client *b)
{
    return memcmp(a->host, b->host, sizeof a->host) == 0 ||
           (client_is_loopback(a) && client_is_loopback(b));
}

void feedback_refresh(struct control *control, const struct client *client)
{
    LIST_EACH(struct member, member, &control->members.all, link) {
        member->is_stale |=
            (member->is_surface ? share_a_host : client_equals)(&member->client, client);
    }
}

static void tick(struct member *member, bool is_stale)
{
    struct list *lists[] = {&member->wildcards, &member->literals};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct subscription, subscription, lists[i], link) {
            if (is_stale || member->is_stale)
                queue_pass(subscription, PASS_ALL);
            else if (subscription->streams)
                queue_pass(subscription, PASS_STREAMS);
        }
    }
    member->is_stale = false;
    member->allowance = ALLOWANCE;
}

/* While passes are unfinished, the members that have had a slice go to the back of the list, so
 * that each has its share of the time. */
bool feedback_poll(struct control *control, int64_t now)
{
    struct feedback *feedback = &control->feedback;
    int64_t period = control->link->rate / FEEDBACK_A_SECOND + 1;
    bool ticks = now >= feedback->next_tick, is_busy = false;
    struct member *last_served = NULL;
    feedback->steps = slice_steps_per_turn(control);
    LIST_EACH(struct member, member, &control->members.all, link) {
        if (ticks)
            tick(member, feedback->is_stale);
        if (ask_for_slice(control, member))
            last_served = member;
        is_busy |= last_served && !list_is_empty(&member->due);
        changes_ask(control, member, now);
    }
    if (is_busy)
        members_begin_after(&control->members, last_served);
    if (ticks) {
        feedback->next_tick = MAX(feedback->next_tick, now - period / 2) + period;
        feedback->is_stale = false;
    }
    feedback->steps = slice_steps_per_turn(control); /* for subscriptions before the next poll */
    return is_busy;
}
