#include "control/addresses/call.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/units.h"
#include "control/addresses/tree.h"
#include "control/state.h"

#define FURTHEST 1e9 /* in the game's units, so that no square overflows */

enum { MAX_CALLS = 65536 };

struct call call_begin(struct delivery *delivery, const struct osc_message *message,
                       struct refusal *refusal)
{
    return (struct call){
        .delivery = delivery,
        .model = delivery->control->model,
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

/* False for a button's release, as well as for a refusal. */
static bool fires(struct call *call)
{
    if (call->count == 0)
        return true;
    const struct osc_argument *argument = &call->arguments[0];
    if (call->count == 1 && argument->type == OSC_TEXT && strcmp(argument->text, "bang") == 0)
        return true;
    if (call->count == 1 && osc_is_number(argument) && isfinite(argument->number))
        return argument->number != 0;
    return call_refuse(call, ERROR_BAD_ARGUMENT,
                       "a trigger takes nothing, one number or \"bang\"%s",
                       call->row->operation == OP_POST ? "; keys go with /post EVENT" : "");
}

struct request call_request(const struct call *call)
{
    return (struct request){*call->delivery->client, call->row, .motive = call->motive,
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

/* A query brings values up to its frame, which within a block can move a ramp a little. */
static bool belongs_in_capture(const struct call *call, bool is_query)
{
    return call->row->operation != OP_NOTHING && call->row->type != &save_type &&
           call->motive != MOTIVE_PROJECT && (!is_query || call->delivery->frame != AT_ONCE);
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
    } else if (row->form == FORM_READING || (row->form == FORM_VALUE && call->prefixes.now)) {
        call_refuse(call, ERROR_READ_ONLY, "this can only be queried, with no arguments");
    } else if (call->prefixes.now && row->type != &named_type) {
        call_refuse(call, ERROR_UNKNOWN_ADDRESS, "/now goes only before the address of a value");
    } else if (row->form != FORM_TRIGGER || fires(call)) {
        make_set(call);
    }
    call->record = NULL;
}

static bool hold_play(struct call *call)
{
    struct control *control = call->delivery->control;
    struct command *command = &call->command;
    if (call->play.text)
        command->play = handles_hold_name(&control->plays, call->play.text, call->play.length);
    else if (command->play != NO_ID)
        handles_hold(&control->plays, command->play);
    else if (command->operation == OP_POST)
        command->play = handles_hold(&control->plays, link_number_play(control->link));
    else
        return true;
    if (command->play == NO_ID)
        return call_refuse(call, ERROR_LIMIT, "the daemon is out of memory");
    if (command->operation == OP_POST)
        handles_hold_for_play(&control->plays, command->play, command->id);
    return true;
}

static bool hold_names(struct call *call)
{
    bool counts = !call->command.with_post && call->motive != MOTIVE_VALUES;
    if (counts && ++call->delivery->calls > MAX_CALLS) {
        delivery_refuse(call->delivery, call->address, ERROR_LIMIT,
                        "the packet expands to more than 65,536 commands");
        return false;
    }
    if (call->emitter.text) {
        call->command.emitter = handles_hold_name(&call->delivery->control->emitters,
                                                  call->emitter.text, call->emitter.length);
        if (call->command.emitter == NO_ID)
            return call_refuse(call, ERROR_LIMIT, "there are 65,536 emitters; remove some");
    }
    return hold_play(call);
}

bool call_queue(struct call *call, struct attachment attachment)
{
    struct delivery *delivery = call->delivery;
    if (!hold_names(call)) {
        outbox_release_holds(delivery->control, &call->command);
        return false;
    }
    if (!outbox_add(delivery->control, &call->command, call_request(call), call->address,
                    attachment)) {
        delivery_refuse(delivery, call->address, ERROR_LIMIT, "the daemon is out of memory");
        return false;
    }
    if (call->record && call->record->address) {
        outbox_record(delivery->control, call->record);
        call->record->address = NULL;
    }
    return true;
}

bool call_expect(struct call *call, uint32_t least, uint32_t most, const char *usage)
{
    return (call->count >= least && call->count <= most) ||
           call_refuse(call, ERROR_BAD_ARGUMENT, "it takes %s, not %u argument%s", usage,
                       call->count, call->count == 1 ? "" : "s");
}

bool call_number(struct call *call, uint32_t index, double *number)
{
    const struct osc_argument *argument = &call->arguments[index];
    *number = argument->number;
    if (argument->type == OSC_TEXT)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "\"%.127s\" is text, where a number belongs",
                           argument->text);
    if (!osc_is_number(argument) || !isfinite(argument->number))
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a finite number belongs there");
    return true;
}

bool call_value(struct call *call, double *number)
{
    if (!call_number(call, 0, number))
        return false;
    struct scale scale = {.type = SCALE_NONE};
    if (call->prefixes.taper != TAPER_NONE && call->row->type->scale)
        scale = call->row->type->scale(call->model, call->row, &call->command);
    if (scale.type != SCALE_NONE)
        *number = scale_to_units(&scale, call->prefixes.taper, *number);
    return true;
}

bool call_point(struct call *call, uint32_t first, struct vec3 *point)
{
    float *coordinates[] = {&point->x, &point->y, &point->z};
    for (uint32_t i = 0; i < 3; i++) {
        double number = 0;
        if (!call_number(call, first + i, &number))
            return false;
        *coordinates[i] = (float)clamp(number, -FURTHEST, FURTHEST);
    }
    return true;
}

bool call_glide(struct call *call)
{
    double seconds = NO_SECONDS;
    if (call->count > 1 && !call_number(call, 1, &seconds))
        return false;
    call->command.seconds = seconds < 0 ? NO_SECONDS : fmin(seconds, MOST_SECONDS);
    return true;
}

bool call_name(struct call *call, uint32_t index, char digits[DIGITS_BYTES], struct span *name)
{
    const struct osc_argument *argument = &call->arguments[index];
    *name = (struct span){digits, 0};
    if (argument->type == OSC_TEXT)
        *name = (struct span){argument->text, strlen(argument->text)};
    else if (osc_is_whole(argument))
        name->length = (size_t)snprintf(digits, DIGITS_BYTES, "%" PRId64, osc_whole(argument));
    else
        return call_refuse(call, ERROR_BAD_ARGUMENT, "a name is text or a whole number");
    return true;
}

bool call_pattern(struct call *call, char text[PATTERN_BYTES], struct pattern *pattern)
{
    const struct osc_argument *argument = &call->arguments[0];
    if (argument->type != OSC_TEXT)
        return call_refuse(call, ERROR_BAD_ARGUMENT, "the first argument is a pattern, as text");
    int length =
        snprintf(text, PATTERN_BYTES, "%s%s", argument->text[0] == '/' ? "" : "/", argument->text);
    if (length > OSC_MAX_ADDRESS)
        return call_refuse(call, ERROR_LIMIT, "the pattern is longer than 1,024 bytes");
    const char *fault = pattern_compile(pattern, text);
    return !fault || call_refuse(call, ERROR_BAD_ARGUMENT, "in the pattern, %s", fault);
}

bool call_queue_pattern(struct call *call, char text[PATTERN_BYTES])
{
    struct pattern pattern;
    return call_expect(call, 1, 1, "one pattern") && call_pattern(call, text, &pattern) &&
           call_queue(call, (struct attachment){text, strlen(text) + 1});
}
