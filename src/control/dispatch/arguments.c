#include "control/dispatch/arguments.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/units.h"

#define MAX_COORDINATE 1e9 /* The limit, in the game's units, keeps squares from overflowing. */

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
        *coordinates[i] = (float)clamp(number, -MAX_COORDINATE, MAX_COORDINATE);
    }
    return true;
}

bool call_glide(struct call *call)
{
    double seconds = NO_SECONDS;
    if (call->count > 1 && !call_number(call, 1, &seconds))
        return false;
    call->command.seconds = seconds < 0 ? NO_SECONDS : fmin(seconds, MAX_SECONDS);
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
