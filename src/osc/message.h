/* One OSC message, as the rest of the program sees it. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum osc_type {
    OSC_INT,   /* The tags i, h, T and F give an integer, which is sent as i. */
    OSC_FLOAT, /* The tags f and d give a float, which is sent as f. */
    /* The tags s, S and c give text, and the impulse I gives "bang". Text is sent as s. */
    OSC_TEXT,
    OSC_OTHER, /* Blobs, nil, time tags and MIDI have no value here, and are never sent. */
};

struct osc_argument {
    enum osc_type type;
    double number;
    const char *text;
    union {
        /* If not 0, this holds all the digits of an OSC_INT. Read it through osc_whole(). */
        int64_t exact;
        /* If not NULL, this is an OSC_TEXT from before osc_compose() changed it. */
        const char *uncomposed;
    };
};

/* A message borrows all that it points to. */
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

/* Returns an OSC_TEXT byte for byte as it came, for text that is not a name. */
static inline const char *osc_text_as_sent(const struct osc_argument *argument)
{
    return argument->uncomposed ? argument->uncomposed : argument->text;
}

static inline bool osc_is_number(const struct osc_argument *argument)
{
    return argument->type == OSC_INT || argument->type == OSC_FLOAT;
}

/* A float counts too, as many clients send every number as one. */
static inline bool osc_is_whole(const struct osc_argument *argument)
{
    return osc_is_number(argument) && fabs(argument->number) <= 0x1p63 &&
           argument->number == floor(argument->number);
}

/* Returns the nearest 64-bit integer. Games' 64-bit handles keep the digits that `number` rounds
 * away. */
int64_t osc_whole(const struct osc_argument *argument);

/* Returns the nearest 32-bit float. A finite number stays finite. */
float osc_single(const struct osc_argument *argument);

/* Returns the message's size in bytes, and writes it if that fits in `capacity`.
 * Returns 0 if memory runs out. A whole number past 32 bits goes as f, which any client reads. */
size_t osc_encode(const struct osc_message *message, void *bytes, size_t capacity);

/* Works as osc_encode() does, for a message to the daemon, but never allocates. A whole number
 * past 32 bits goes exactly, as h. */
size_t osc_encode_request(const struct osc_message *message, void *bytes, size_t capacity);
