/* The sections that are a grid of buttons: selectors and events. */
#include "foleyd/layout/section.h"

enum { SIDE_BUTTON_WIDTH = 48 };

/* A selector has a tile that shows the present label, and then a button for each label. */

static uint32_t count_selector(const void *def)
{
    const struct variable_def *variable = def;
    bool can_be_set = variable->type == VARIABLE_SELECTOR && variable->driver.parameter == NO_ID;
    return can_be_set ? 1 + variable->label_count : 0;
}

static const char *label_text(const struct painter *painter, uint32_t label)
{
    return label == NO_ID ? "" : model_name(painter->model, NAMES_LABEL, label);
}

static void paint_selector(struct painter *painter, struct frame frame, const struct cell *cell)
{
    const struct variable_def *selector = cell->def;
    struct path address = path_of("/fader/selector/%s", cell->name);
    if (cell->part == 0) {
        struct frame room = widget_card(painter->tosc, frame);
        widget_name(painter->tosc, frame_cut_top(&room, room.height / 2 - GAP / 2), cell->name);
        painter->readout =
            widget_readout(painter->tosc, room, address.text, label_text(painter, selector->label));
        return;
    }
    /* A set is not echoed to its sender, so the button tells the readout itself. */
    const char *label = label_text(painter, selector->labels[cell->part - 1]);
    struct tosc_argument text = {TOSC_CONSTANT, TOSC_STRING, label};
    struct tosc_message messages[] = {
        {TOSC_ON_PRESS, address.text, .arguments = {text}},
        {TOSC_LOCAL, .arguments = {text}, .target = painter->readout}};
    widget_button(painter->tosc, (struct button){frame, painter->colour, label}, messages,
                  COUNT_OF(messages));
}

const struct section selector_section = {"Selectors",
                                         COLOUR_AMBER,
                                         NAMES_VARIABLE,
                                         .columns = 7,
                                         .row_height = 80,
                                         .starts_rows = true,
                                         .count_cells = count_selector,
                                         .paint = paint_selector};

static void paint_event(struct painter *painter, struct frame frame, const struct cell *cell)
{
    const struct event_def *event = cell->def;
    if (event->endless) {
        struct button stop = {frame_cut_right(&frame, SIDE_BUTTON_WIDTH), COLOUR_RED, "Stop"};
        widget_trigger(painter->tosc, stop, path_of("/stop/%s", cell->name).text);
    }
    widget_trigger(painter->tosc, (struct button){frame, painter->colour, cell->name},
                   path_of("/post/%s", cell->name).text);
}

const struct section event_section = {"Events",     COLOUR_BLUE,      NAMES_EVENT,
                                      .columns = 5, .row_height = 64, .paint = paint_event};
