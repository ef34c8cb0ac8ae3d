#include "control/dispatch/call.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "acoustics/map.h"
#include "control/dispatch/tree.h"

enum { MAX_CALLS = 65536 };

struct call call_begin(struct delivery *delivery, const struct osc_message *message,
                       struct refusal *refusal)
{
    return (struct call){
        .delivery = delivery,
        .model = delivery->dispatcher->registry->model,
        .address = message->address,
        .prefixes = prefixes_of(message->address),
        .arguments = message->arguments,
        .count = message->count,
        .command =
            {.play = NO_ID, .emitter = NO_ID, .subject = NO_ID, .id = NO_ID, .seconds = NO_SECONDS},
        .refusal = refusal,
    };
}

bool call_refuse(struct call *call, enum error_code code, const char *format, ...)
{
    if (call->refusal->code != ERROR_NONE)
        return false;
    call->refusal->code = code;
    call->refusal->misspelling.slot = SLOT_NONE;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->refusal->explanation, EXPLANATION_BYTES, format, arguments);
    va_end(arguments);
    return false;
}

bool call_fires(struct call *call)
{
    if (call->count == 0)
        return true;
    const struct osc_argument *argument = &call->arguments[0];
    if (call->count == 1 && argument->type == OSC_TEXT && strcmp(argument->text, "bang") == 0)
        return true;
    if (call->count == 1 && osc_is_number(argument) && isfinite(argument->number))
        return argument->number != 0;
    return call_refuse(
        call, ERROR_BAD_ARGUMENT, "a trigger takes nothing, one number or \"bang\"%s",
        command_traits(&call->command)->starts_play ? "; keys go with /post EVENT" : "");
}

struct request call_request(const struct call *call)
{
    return (struct request){*call->delivery->client, call->row, .requester = call->requester,
                            .taper = call->prefixes.taper, .frame = call->delivery->frame};
}

void call_take_row(struct call *call)
{
    call->row = call->branch->row;
    call->command.operation = call->row->operation;
    call->command.which = call->row->which;
}

static void make_query(struct call *call)
{
    call->command.access = call->prefixes.now ? ACCESS_GET_NOW : ACCESS_GET;
    if (call->row->type->ask)
        call->row->type->ask(call);
    else
        call_queue(call, (struct attachment){0});
}

static void make_set(struct call *call)
{
    const struct value_type *type = call->row->type;
    if (type->make)
        type->make(call);
    else if (!type->read || type->read(call))
        call_queue(call, (struct attachment){0});
}

/* A timed query brings values up to its frame, which within a block can move a ramp a little. One
 * that updates a route can start its glide a little sooner. The engine marks any other query that
 * bears on the sound, with `moved_values`. */
static bool belongs_in_capture(const struct call *call, bool is_query)
{
    const struct operation_traits *traits = command_traits(&call->command);
    bool bears_on_sound = !is_query || call->delivery->frame != AT_ONCE ||
                          (traits->updates_routes && map_has_zones(call->model));
    return bears_on_sound && !traits->is_placeholder && !call->row->type->is_never_captured &&
           call->requester != REQUESTER_RELOAD;
}

void call_make(struct call *call)
{
    call_take_row(call);
    const struct address *row = call->row;
    bool is_query = address_has_value(row) && call->count == 0;
    struct osc_message record = {call->address, call->arguments, call->count};
    call->record = belongs_in_capture(call, is_query) ? &record : NULL;
    if (is_query) {
        make_query(call);
    } else if (row->form == FORM_QUERY || (row->form == FORM_VALUE && call->prefixes.now)) {
        call_refuse(call, ERROR_READ_ONLY, "this can only be queried, with no arguments");
    } else if (call->prefixes.now && !row->type->is_alias) {
        call_refuse(call, ERROR_UNKNOWN_ADDRESS, "/now goes only before the address of a value");
    } else if (row->form != FORM_TRIGGER || call_fires(call)) {
        make_set(call);
    }
    call->record = NULL;
}

static bool hold_play(struct call *call)
{
    struct dispatcher *dispatcher = call->delivery->dispatcher;
    struct handles *plays = &dispatcher->registry->plays;
    struct command *command = &call->command;
    if (call->play.text)
        command->play = handles_hold_name(plays, call->play.text, call->play.length);
    else if (command->play != NO_ID)
        handles_hold(plays, command->play);
    else if (command_traits(command)->starts_play)
        command->play = handles_hold(plays, link_number_play(dispatcher->host->link));
    else
        return true;
    if (command->play == NO_ID)
        return call_refuse(call, ERROR_LIMIT, "the daemon is out of memory");
    if (command_traits(command)->starts_play)
        handles_hold_for_play(plays, command->play, command->id);
    return true;
}

static bool hold_names(struct call *call)
{
    bool counts = !call->command.with_post && call->requester != REQUESTER_SUBSCRIPTION;
    if (counts && ++call->delivery->calls > MAX_CALLS) {
        delivery_refuse(call->delivery, call->address, ERROR_LIMIT,
                        "the packet expands to more than 65,536 commands");
        return false;
    }
    if (call->emitter.text) {
        call->command.emitter = handles_hold_name(&call->delivery->dispatcher->registry->emitters,
                                                  call->emitter.text, call->emitter.length);
        if (call->command.emitter == NO_ID)
            return call_refuse(call, ERROR_LIMIT, "there are 65,536 emitters; remove some");
    }
    return hold_play(call);
}

bool call_queue(struct call *call, struct attachment attachment)
{
    struct delivery *delivery = call->delivery;
    struct command_queue *queue = delivery->dispatcher->queue;
    if (!hold_names(call)) {
        command_queue_release(queue, &call->command);
        return false;
    }
    call->command.continues_message = call->record && !call->record->address;
    if (!command_queue_add(queue, &call->command, call_request(call), call->address, attachment)) {
        delivery_refuse(delivery, call->address, ERROR_LIMIT, "the daemon is out of memory");
        return false;
    }
    if (call->record && call->record->address) {
        command_queue_record(queue, call->record);
        call->record->address = NULL;
    }
    return true;
}
