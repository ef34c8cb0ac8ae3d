/* Writes the XML inside a .tosc file: version 3, with its parts in the order that the app saves. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* In points, from the top left corner of the parent. */
struct frame {
    int x, y, width, height;
};

struct tosc_property {
    const char *key;
    char type;
    union {
        double number;      /* b, i, f */
        const char *text;   /* s */
        uint32_t colour;    /* c: 0xRRGGBBAA */
        struct frame frame; /* r */
    };
};

enum tosc_source { TOSC_CONSTANT, TOSC_VALUE, TOSC_PROPERTY };
enum tosc_conversion { TOSC_STRING, TOSC_FLOAT };

struct tosc_argument {
    enum tosc_source source;
    enum tosc_conversion conversion;
    const char *text; /* the constant, or the key; NULL if there is no argument */
};

enum tosc_role {
    TOSC_ON_PRESS,
    TOSC_ON_CHANGE,
    TOSC_BOTH_WAYS,
    TOSC_RECEIVED,
    TOSC_LOCAL, /* on a press, its argument becomes the text of the node `target` */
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
    const struct tosc_property *properties; /* those of its type */
    size_t property_count;
    const char *value, *initial; /* "x", "text" or "page", if it has one */
    const struct tosc_message *messages;
    size_t message_count;
};

struct tosc {
    FILE *file;
    uint32_t node_count;
};

void tosc_begin(struct tosc *tosc, FILE *file);
void tosc_end(struct tosc *tosc);

/* A node without children. Returns its number. */
uint32_t tosc_add(struct tosc *tosc, const struct tosc_node *node);

/* The nodes between these two are its children. */
void tosc_open(struct tosc *tosc, const struct tosc_node *node);
void tosc_close(struct tosc *tosc);
