/* Stands in for TouchOSC: reads a layout, and sends and receives as its messages say. */
#pragma once

#include "support/harness.h"

/* The tablet sends as the first client, and listens as the second. */
enum { TABLET = 50000, TABLET_RECEIVER = 9000 };

struct element {
    const char *tag, *type, *id;
    char *text;
    struct element *parent, *first, *last, *next;
    struct element *next_node; /* The nodes are linked in the order of the file. */
};

/* Returns the first node. It fails the test unless the file is zlib round well-formed XML.
 * All of it lasts until the next call. */
struct element *tablet_open(const char *path);

/* Returns NULL if there is no such child. */
struct element *child(const struct element *element, const char *tag);
struct element *property(const struct element *node, const char *key);
/* Returns what a fader, a button or a label shows. */
const char *shown(const struct element *node);

/* Returns the index'th node that has a message with this address, and with this argument unless
 * that is NULL. Returns NULL if there is none. */
struct element *widget_at(const char *address, const char *argument, int index);

/* Moves a fader or sets a button, and takes in all that the server sends back. */
void tablet_move(struct harness *harness, struct element *node, double x);
void tablet_tap(struct harness *harness, struct element *node);
void tablet_listen(struct harness *harness, double seconds);
