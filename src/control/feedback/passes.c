#include "control/feedback/passes.h"

#include <string.h>

#include "control/dispatch/tree.h"
#include "control/dispatch/walk.h"

/* No slice is begun while this much waits for the engine, so that queries hold up no command. */
enum { BUSY_QUEUE_BYTES = 1 << 20 };

struct pass {
    const char *text;
    struct prefixes prefixes;
    enum pass_kind kind;
    const struct subscription *subscription; /* A pass for first values needs no subscription. */
    struct slice *slice;
    bool has_found_periodic;
};

static bool spells_out_keyword(const char *text, const struct address *row)
{
    return row->keyword && strstr(text, row->keyword);
}

/* A value that changes all the time is periodic: it is sent on every tick, changed or not. */
static bool is_periodic(const struct pass *pass, const struct address *row)
{
    if (row->form != FORM_QUERY)
        return row->form == FORM_VALUE && pass->prefixes.now;
    if (row->type->ask && !row->needs_keyword)
        return false;
    return (pass->prefixes.taper == TAPER_NONE && !row->needs_keyword) ||
           spells_out_keyword(pass->text, row);
}

static bool is_covered(void *context, const struct address *row)
{
    const struct pass *pass = context;
    if (row->needs_keyword && !spells_out_keyword(pass->text, row))
        return false;
    return is_periodic(pass, row) || (row->form == FORM_VALUE && pass->kind != PASS_PERIODIC);
}

/* An earlier pattern may match a meter's address and yet not cover it, as those under /fader do. */
static bool is_left_to_another(const struct subscription *own, const struct call *call)
{
    const struct subscription *first = subscriptions_match(own->set, call->address, NULL);
    if (!first || first == own)
        return !first;
    struct pass other = {first->text, first->prefixes, .kind = PASS_ALL};
    return is_covered(&other, call->branch->row);
}

static void query(void *context, struct call *call)
{
    struct pass *pass = context;
    const struct address *row = call->branch->row;
    if (row->type->may_answer && !row->type->may_answer(call))
        return;
    pass->has_found_periodic |= is_periodic(pass, row);
    bool is_whole = pass->kind == PASS_FIRST_VALUES;
    bool is_own = is_whole || !is_left_to_another(pass->subscription, call);
    if (is_own)
        call_make(call);
    /* Finding out whose address it is may have tried each of the client's patterns. */
    slice_spend(pass->slice, is_own, is_whole ? 0 : pass->subscription->set->wildcard_count);
}

/* Returns whether the pass has come to its end. Only a pattern needs a cursor. */
static bool run(struct pass *pass, struct delivery *delivery, struct walk_cursor *cursor)
{
    struct refusal ignored = {0};
    struct call call = call_begin(delivery, &(struct osc_message){pass->text, NULL, 0}, &ignored);
    call.requester = REQUESTER_SUBSCRIPTION;
    call.command.from_pattern = true;
    const char *path = pass->text + pass->prefixes.length;
    if (pattern_is(path)) {
        walk_pattern(&call,
                     &(struct walk_visitor){pass, is_covered, query, false, pass->slice, cursor});
        return cursor->depth == 0;
    }
    /* A walk would try every name, for each of thousands of single addresses. */
    if (tree_resolve(delivery->dispatcher->tree, path + 1, &call) &&
        is_covered(pass, call.branch->row))
        query(pass, &call);
    return true;
}

void passes_init(struct passes *passes, struct subscriptions *subscriptions)
{
    *passes = (struct passes){.subscriptions = subscriptions};
    list_init(&passes->due);
}

bool passes_query_first_values(struct delivery *delivery, const char *text, int64_t *steps)
{
    struct dispatcher *dispatcher = delivery->dispatcher;
    size_t drafted = dispatcher->queue->count;
    struct slice slice = slice_begin(dispatcher->sessions, delivery->client, steps);
    struct pass pass = {text, prefixes_of(text), PASS_FIRST_VALUES, .slice = &slice};
    if (run(&pass, delivery, &(struct walk_cursor){0}))
        return true;
    command_queue_truncate(dispatcher->queue, drafted);
    return false;
}

void passes_queue(struct passes *passes, struct subscription *subscription, enum pass_kind kind)
{
    subscription->next_pass = MAX(subscription->next_pass, kind);
    if (list_is_empty(&subscription->due))
        list_append(&passes->due, &subscription->due);
}

void passes_tick(struct passes *passes, bool is_stale)
{
    struct list *lists[] = {&passes->subscriptions->wildcards, &passes->subscriptions->literals};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        LIST_EACH(struct subscription, subscription, lists[i], link) {
            if (is_stale || subscription->may_be_periodic)
                passes_queue(passes, subscription, is_stale ? PASS_ALL : PASS_PERIODIC);
        }
    }
}

static bool has_first_values_due(const struct passes *passes)
{
    LIST_EACH(struct subscription, subscription, &passes->subscriptions->wildcards, link) {
        if (subscription->pass == PASS_FIRST_VALUES || subscription->next_pass == PASS_FIRST_VALUES)
            return true;
    }
    return false;
}

bool passes_owe_first_values(const struct passes *passes, const struct command_queue *queue)
{
    return has_first_values_due(passes) ||
           !command_queue_has_passed(queue, passes->first_values_mark);
}

/* Plays and emitters come and go, so a subscription that asks for their periodic values outright is
 * tried on every tick, even if it has found none. */
static bool asks_for_periodic(const struct subscription *subscription,
                              const struct dispatcher *dispatcher)
{
    for (size_t i = 0; i < dispatcher->row_count; i++) {
        const struct address *row = &dispatcher->rows[i];
        if (row->form == FORM_QUERY && row->needs_keyword &&
            spells_out_keyword(subscription->text, row))
            return true;
    }
    return subscription->prefixes.now;
}

static void continue_pass(struct passes *passes, struct dispatcher *dispatcher,
                          const struct client *client, struct slice *slice)
{
    struct subscription *subscription = CONTAINER_OF(passes->due.next, struct subscription, due);
    if (subscription->pass == PASS_NONE) {
        subscription->pass = subscription->next_pass;
        subscription->next_pass = PASS_NONE;
    }
    struct pass pass = {subscription->text, subscription->prefixes, subscription->pass,
                        subscription, .slice = slice};
    struct delivery delivery;
    delivery_begin(&delivery, dispatcher, client);
    /* A walk begins by looking at every row of the table. */
    slice_spend(slice, 0, subscription->pattern ? (int64_t)dispatcher->row_count : 1);
    bool is_over = run(&pass, &delivery, subscription->cursor);
    delivery_end(&delivery);
    subscription->has_found_periodic |= pass.has_found_periodic;
    if (!is_over)
        return;

    subscription->may_be_periodic =
        subscription->has_found_periodic || asks_for_periodic(subscription, dispatcher);
    subscription->has_found_periodic = false;
    subscription->pass = PASS_NONE;
    list_remove(&subscription->due);
    if (subscription->next_pass != PASS_NONE)
        passes_queue(passes, subscription, subscription->next_pass);
}

/* A client has one slice on its way at a time, so that its backlog tells how much more it takes. */
bool passes_query_slice(struct passes *passes, struct dispatcher *dispatcher,
                        const struct client *client, int64_t *steps)
{
    struct command_queue *queue = dispatcher->queue;
    if (list_is_empty(&passes->due) || !command_queue_has_passed(queue, passes->slice_mark) ||
        (hooks_are_live(&dispatcher->host->hooks) && queue->pending_bytes > BUSY_QUEUE_BYTES))
        return false;
    struct slice slice = slice_begin(dispatcher->sessions, client, steps);
    if (slice_is_spent(&slice))
        return false;
    bool has_first_values = has_first_values_due(passes);
    while (!list_is_empty(&passes->due) && !slice_is_spent(&slice))
        continue_pass(passes, dispatcher, client, &slice);
    passes->slice_mark = command_queue_mark(queue);
    if (has_first_values)
        passes->first_values_mark = passes->slice_mark;
    return true;
}
