/* Readers of a call's arguments, for the handlers of addresses. Each returns false if it has
 * refused the call. */
#pragma once

#include "control/dispatch/call.h"
#include "osc/pattern.h"

#define GLIDE_USAGE "a value, and perhaps the seconds to glide there"

enum { DIGITS_BYTES = 24, PATTERN_BYTES = OSC_MAX_ADDRESS + 2 };

/* Checks the number of arguments. In the error, `usage` follows the words "it takes". */
bool call_expect(struct call *call, uint32_t least, uint32_t most, const char *usage);
bool call_number(struct call *call, uint32_t index, double *number);

/* Reads the first argument, and converts it to units if it came under /norm or /fader. */
bool call_value(struct call *call, double *number);

/* Reads three numbers, from the index `first` on. */
bool call_point(struct call *call, uint32_t first, struct vec3 *point);

/* Reads the optional seconds of a glide, which follow the value. */
bool call_glide(struct call *call);

/* Reads a name: text, or a whole number, whose decimal text `digits` then holds. */
bool call_name(struct call *call, uint32_t index, char digits[DIGITS_BYTES], struct span *name);

/* Reads the first argument into `text`, with a slash in front. The pattern borrows `text`. */
bool call_pattern(struct call *call, char text[PATTERN_BYTES], struct pattern *pattern);

/* Queues a call whose one argument is a pattern, with the pattern's `text` attached. */
bool call_queue_pattern(struct call *call, char text[PATTERN_BYTES]);
