/* One OSC message, as the rest of the program sees it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum osc_type {
    OSC_INT,   /* from i, h, T and F; sent as i */
    OSC_FLOAT, /* from f and d; sent as f */
    OSC_TEXT,  /* from s and S; sent as s */
    OSC_OTHER, /* a blob, nil and the like; never sent */
};

struct osc_argument {
    enum osc_type type;
    double number;
    const char *text;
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

/* Returns the message's size in bytes, and writes it if that fits in `capacity`.
 * Returns 0 if memory runs out. */
size_t osc_encode(const struct osc_message *message, void *bytes, size_t capacity);
