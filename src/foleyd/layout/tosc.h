/* Writes the XML inside a .tosc file: version 3, with its parts in the order that the app saves. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A frame is in points, from the top left corner of its parent. */
struct frame {
    int x, y, width, height;
};

struct tosc_property {
    const char *key;
    char type;
    union {
        double number;      /* Types b, i and f use this. */
        const char *text;   /* Type s uses this. */
        uint32_t colour;    /* Type c uses this, as 0xRRGGBBAA. */
        struct frame frame; /* Type r uses this. */
    };
};

enum tosc_argument_kind { TOSC_CONSTANT, TOSC_VALUE, TOSC_PROPERTY };
enum tosc_conversion { TOSC_STRING, TOSC_FLOAT };

struct tosc_argument {
    enum tosc_argument_kind kind;
    enum tosc_conversion conversion;
    const char *text; /* This is the constant or the key, or NULL if there is no argument. */
};

enum tosc_role {
    TOSC_ON_PRESS,
    TOSC_ON_CHANGE,
    TOSC_BOTH_WAYS,
    TOSC_RECEIVED,
    TOSC_LOCAL, /* On a press, the argument becomes the text of the node `target`. */
};

struct tosc_message {
    enum tosc_role role;
    const char *address;
    struct tosc_argument arguments[2];
    uint32_t target;
};

struct tosc_node {
    const char *type, *name;
    struct frame frame;
    uint32_t colour;
    bool filled, outlined, interactive;
    const struct tosc_property *properties; /* These are the properties of the node's type. */
    size_t property_count;
    /* The value's key is "x", "text" or "page", if the node has one. */
    const char *value, *initial;
    const struct tosc_message *messages;
    size_t message_count;
};

struct tosc {
    FILE *file;
    uint32_t node_count;
};

void tosc_begin(struct tosc *tosc, FILE *file);
void tosc_end(struct tosc *tosc);

/* Adds a node without children, and returns its number. */
uint32_t tosc_add(struct tosc *tosc, const struct tosc_node *node);

/* The nodes that are added between these two calls are the node's children. */
void tosc_open(struct tosc *tosc, const struct tosc_node *node);
void tosc_close(struct tosc *tosc);
