/* The widgets that a layout is made of, and their colours and sizes. */
#pragma once

#include "base/macros.h"
#include "foleyd/layout/tosc.h"

#define COLOUR_GROUND 0x14171cffu
#define COLOUR_CARD 0x20252dffu
#define COLOUR_TEXT 0xf0f2f5ffu
#define COLOUR_FAINT 0x98a2b0ffu
#define COLOUR_GREY 0x6b7686ffu
#define COLOUR_RED 0xd6453dffu
#define COLOUR_AMBER 0xc4861affu
#define COLOUR_GREEN 0x35a262ffu
#define COLOUR_TEAL 0x1f9e9effu
#define COLOUR_BLUE 0x3d86dbffu
#define COLOUR_VIOLET 0x8d6bdbffu

enum { GAP = 6, LINE_HEIGHT = 20, TAB_HEIGHT = 44 };

/* A path is an OSC address with the names filled in. */
struct path {
    char text[320];
};

PRINTF_LIKE(1, 2) struct path path_of(const char *format, ...);

struct frame frame_inset(struct frame frame, int margin);
/* Each takes a piece and a gap off one side of `rest`, and returns the piece. */
struct frame frame_cut_top(struct frame *rest, int height);
struct frame frame_cut_bottom(struct frame *rest, int height);
struct frame frame_cut_left(struct frame *rest, int width);
struct frame frame_cut_right(struct frame *rest, int width);

/* Returns the room on the card. */
struct frame widget_card(struct tosc *tosc, struct frame frame);
void widget_label(struct tosc *tosc, struct frame frame, const char *text, int size,
                  uint32_t colour);
/* Shows a name, with its folders on a line above it. */
void widget_name(struct tosc *tosc, struct frame frame, const char *name);
/* Shows the text that comes to the address. Returns the node's number. */
uint32_t widget_readout(struct tosc *tosc, struct frame frame, const char *address,
                        const char *text);

void widget_fader(struct tosc *tosc, struct frame frame, uint32_t colour, const char *address,
                  double position);
/* Shows two bars, for the peak and the RMS. */
void widget_meter(struct tosc *tosc, struct frame frame, const char *address);

struct button {
    struct frame frame;
    uint32_t colour;
    const char *caption;
};

void widget_button(struct tosc *tosc, struct button button, const struct tosc_message *messages,
                   size_t count);
void widget_trigger(struct tosc *tosc, struct button button, const char *address);
void widget_toggle(struct tosc *tosc, struct button button, const char *address, bool on);

/* tosc_close() ends a pager or a page. A page fills a pager of that size, and the room on it is
 * returned. */
void widget_open_pager(struct tosc *tosc, struct frame frame);
struct frame widget_open_page(struct tosc *tosc, struct frame pager, const char *tab,
                              uint32_t colour);
