#include "control/feedback.h"

#include <stdarg.h>
#include <stdio.h>

#include "control/addresses/call.h"
#include "control/addresses/tree.h"
#include "control/addresses/walk.h"
#include "control/state.h"

/* Changes to one member in each tick. With more, all of them come less often. */
enum { ALLOWANCE = 1024 };

/* What a subscription reaches */

struct reach {
    const char *text;
    struct prefixes prefixes;
    bool only_streams;
    const struct subscription *subscription; /* if what another has reached is to be left out */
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
    reach->found_a_stream |= is_stream(reach, call->branch->row);
    if (!reach->subscription || !is_left_to_another(reach->subscription, call))
        call_make(call);
}

static void walk_reach(struct delivery *delivery, struct reach *reach)
{
    struct refusal ignored = {0};
    struct call call = call_begin(delivery, &(struct osc_message){reach->text, NULL, 0}, &ignored);
    call.motive = MOTIVE_VALUES;
    call.command.from_pattern = true;
    const char *path = reach->text + reach->prefixes.length;
    if (pattern_is(path))
        walk_pattern(&call, &(struct visitor){reach, is_reached, ask, false});
    else if (tree_resolve(delivery->control->tree, path + 1, &call) &&
             is_reached(reach, call.branch->row))
        ask(reach, &call); /* a walk would try every name, for each of thousands */
}

void feedback_greet(const struct call *call, const char *text)
{
    walk_reach(call->delivery, &(struct reach){text, prefixes_of(text), .only_streams = false});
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

/* Plays and emitters come and go, so what may be under them is looked for every time. */
static void tick(struct control *control, struct subscription *subscription, bool all)
{
    if (!subscription->streams && !all)
        return;
    struct reach reach = {subscription->text, subscription->prefixes, !all, subscription, false};
    struct delivery delivery;
    delivery_begin(&delivery, control, &subscription->member->client, control_now(control));
    walk_reach(&delivery, &reach);
    delivery_end(&delivery);
    subscription->streams = reach.found_a_stream || reach.prefixes.now || names(&reach, "/state");
}

void feedback_poll(struct control *control, int64_t now)
{
    struct feedback *feedback = &control->feedback;
    int64_t period = control->link->rate / FEEDBACK_A_SECOND + 1;
    bool ticks = now >= feedback->next_tick;
    LIST_EACH(struct member, member, &control->members.all, link) {
        struct list *lists[] = {&member->wildcards, &member->literals};
        for (size_t i = 0; ticks && i < COUNT_OF(lists); i++) {
            LIST_EACH(struct subscription, subscription, lists[i], link)
                tick(control, subscription, feedback->is_stale || member->is_stale);
        }
        member->is_stale &= !ticks;
        member->allowance = ticks ? ALLOWANCE : member->allowance;
        changes_ask(control, member, now);
    }
    if (ticks) {
        feedback->next_tick = MAX(feedback->next_tick, now - period / 2) + period;
        feedback->is_stale = false;
    }
}

/* What has changed */

PRINTF_LIKE(3, 4)
static void mark(struct control *control, const struct client *setter, const char *format, ...)
{
    char address[OSC_MAX_ADDRESS];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(address, sizeof address, format, arguments);
    va_end(arguments);
    changes_mark(control, address, setter);
}

static void mark_mix(struct control *control, uint32_t mix)
{
    mark(control, NULL, "/mix/%s/active", model_name(control->model, NAMES_MIX, mix));
}

static void mark_stage(const struct reply *reply, uint32_t control)
{
    const struct model *model = reply->model;
    const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, control);
    if (def && def->type == MODULATOR_CONTROL)
        mark(reply->control, NULL, "/mix/%s/stage/%s",
             model_name(model, NAMES_MIX, reply->command->subject),
             model_name(model, NAMES_ADDRESS, def->control.address));
}

static void mark_variable(struct control *control, uint32_t play, uint32_t emitter, uint32_t id,
                          const struct client *setter)
{
    const struct variable_def *def = model_definition(control->model, NAMES_VARIABLE, id);
    const char *word = def && def->type == VARIABLE_SELECTOR ? "selector" : "param";
    const char *name = model_name(control->model, NAMES_VARIABLE, id);
    if (play != NO_ID)
        mark(control, setter, "/play/%s/%s/%s", handles_name(&control->plays, play), word, name);
    else if (emitter != NO_ID)
        mark(control, setter, "/emitter/%s/%s/%s", handles_name(&control->emitters, emitter), word,
             name);
    else
        mark(control, setter, "/%s/%s", word, name);
}

/* Only a set at a value's own address is kept from its sender: a button that clears a value must
 * move the fader beside it. */
void feedback_note_command(const struct reply *reply)
{
    struct control *control = reply->control;
    const struct command *command = reply->command;
    const char *path = reply->address + prefixes_of(reply->address).length;
    const struct client *setter = reply->row->form == FORM_VALUE ? reply->client : NULL;
    if (command->operation == OP_VARIABLE || command->operation == OP_CLEAR_VARIABLE) {
        mark_variable(control, command->play, command->emitter, command->id, setter);
    } else if (command->with_post) {
        mark(control, setter, "/play/%s%s", handles_name(&control->plays, command->play),
             strrchr(reply->row->shape, '/'));
    } else if (setter) {
        changes_mark(control, path, setter);
    } else if (command->operation == OP_CLEAR_CONTROL) {
        changes_mark(control, path + strlen("/clear"), NULL);
    } else if (command->operation == OP_MIX_ACTIVE) {
        mark_mix(control, command->subject);
    } else if (command->operation == OP_STAGE) {
        mark_stage(reply, command->id);
    } else if (command->operation == OP_STAGES || command->operation == OP_RESET_MIX) {
        for (uint32_t id = 0; id < reply->model->names[NAMES_MODULATOR].count; id++)
            mark_stage(reply, id);
    }
}

void feedback_note_report(struct control *control, const struct report *report)
{
    if (report->type == REPORT_VARIABLE)
        mark_variable(control, NO_ID, report->emitter, report->detail, NULL);
    else if (report->type == REPORT_PAUSED)
        mark(control, NULL, "/play/%s/paused", handles_name(&control->plays, report->play));
    else if (report->type == REPORT_MIX && report->play == NO_ID)
        mark_mix(control, report->detail);
}
