/* One OSC message, as the rest of the program sees it. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum osc_type {
    OSC_INT,   /* from i, h, T and F; sent as i */
    OSC_FLOAT, /* from f and d; sent as f */
    OSC_TEXT,  /* from s, S and c, and "bang" from the impulse I; sent as s */
    OSC_OTHER, /* a blob, nil, a time tag or MIDI; never sent */
};

struct osc_argument {
    enum osc_type type;
    double number;
    const char *text;
    int64_t exact; /* if not 0, an OSC_INT with all its digits: read it through osc_whole() */
};

/* It borrows all that it points to. */
struct osc_message {
    const char *address;
    const struct osc_argument *arguments;
    uint32_t count;
};

static inline struct osc_argument osc_int(double number)
{
    return (struct osc_argument){.type = OSC_INT, .number = number};
}

static inline struct osc_argument osc_int64(int64_t whole)
{
    return (struct osc_argument){.type = OSC_INT, .number = (double)whole, .exact = whole};
}

static inline struct osc_argument osc_float(double number)
{
    return (struct osc_argument){.type = OSC_FLOAT, .number = number};
}

static inline struct osc_argument osc_text(const char *text)
{
    return (struct osc_argument){.type = OSC_TEXT, .text = text};
}

static inline bool osc_is_number(const struct osc_argument *argument)
{
    return argument->type == OSC_INT || argument->type == OSC_FLOAT;
}

/* Whatever its type: many clients send every number as a float. */
static inline bool osc_is_whole(const struct osc_argument *argument)
{
    return osc_is_number(argument) && fabs(argument->number) <= 0x1p63 &&
           argument->number == floor(argument->number);
}

/* The nearest 64-bit integer. Games' 64-bit handles keep the digits that `number` rounds away. */
int64_t osc_whole(const struct osc_argument *argument);

/* The nearest 32-bit float. A finite number stays finite. */
float osc_single(const struct osc_argument *argument);

/* Returns the message's size in bytes, and writes it if that fits in `capacity`.
 * Returns 0 if memory runs out. A whole number past 32 bits goes as f, which any client reads. */
size_t osc_encode(const struct osc_message *message, void *bytes, size_t capacity);

/* The same for a message to the daemon, where such a number goes exactly, as h. */
size_t osc_encode_request(const struct osc_message *message, void *bytes, size_t capacity);
