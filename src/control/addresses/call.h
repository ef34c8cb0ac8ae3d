/* One message at one address, on its way to becoming a command. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/macros.h"
#include "base/text.h"
#include "control/addresses/address.h"
#include "control/dispatch.h"
#include "control/outbox.h"
#include "model/model.h"
#include "osc/pattern.h"

/* Borrowed, and not terminated. */
struct span {
    const char *text;
    size_t length;
};

struct call {
    struct delivery *delivery;
    const struct model *model;
    const char *address;
    const struct branch *branch; /* where the address ends */
    const struct address *row;
    struct prefixes prefixes;
    enum motive motive;
    const struct osc_argument *arguments;
    uint32_t count;

    struct command command;
    struct span play, emitter;  /* they become keys only if the call is queued */
    struct osc_message *record; /* for a capture; the first command to be queued takes it */
    struct refusal *refusal;    /* the first of the message's stays */
};

struct call call_begin(struct delivery *delivery, const struct osc_message *message,
                       struct refusal *refusal);

struct request call_request(const struct call *call);
void call_take_row(struct call *call);

/* Takes the row, and does what its form says with the arguments. */
void call_make(struct call *call);

/* These return false when they refuse, and so does call_refuse() itself. */
bool call_refuse(struct call *call, enum error_code code, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Puts the command in the outbox. A post with no name is numbered, in `command.play`. */
bool call_queue(struct call *call, struct attachment attachment);

/* `usage` completes "it takes". */
bool call_expect(struct call *call, uint32_t least, uint32_t most, const char *usage);
bool call_number(struct call *call, uint32_t index, double *number);
/* The first argument, in units whether or not it came under a prefix. */
bool call_value(struct call *call, double *number);
/* Three numbers, from `first` on. */
bool call_point(struct call *call, uint32_t first, struct vec3 *point);
/* The optional seconds of a glide, after the value. */
bool call_glide(struct call *call);

/* Text, or a whole number as its decimal text, which `digits` then holds. */
enum { DIGITS_BYTES = 24 };
bool call_name(struct call *call, uint32_t index, char digits[DIGITS_BYTES], struct span *name);

/* The first argument, with a slash put in front if it has none. The pattern borrows `text`. */
enum { PATTERN_BYTES = OSC_MAX_ADDRESS + 2 };
bool call_pattern(struct call *call, char text[PATTERN_BYTES], struct pattern *pattern);
/* Queues a call whose one argument is a pattern, with that `text` attached. */
bool call_queue_pattern(struct call *call, char text[PATTERN_BYTES]);
