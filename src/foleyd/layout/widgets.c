#include "foleyd/layout/widgets.h"

#include <stdarg.h>
#include <string.h>

#define WITH_PROPERTIES(array) .properties = (array), .property_count = COUNT_OF(array)

enum { MOMENTARY = 0, TOGGLE_ON_PRESS = 2, CENTRED = 2 };
enum { TEXT_SIZE = 16, SMALLEST_TEXT = 9 };

static const struct tosc_argument own_position = {TOSC_VALUE, TOSC_FLOAT, "x"};

struct path path_of(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    return path;
}

struct frame frame_inset(struct frame frame, int margin)
{
    return (struct frame){frame.x + margin, frame.y + margin, frame.width - 2 * margin,
                          frame.height - 2 * margin};
}

struct frame frame_cut_top(struct frame *rest, int height)
{
    struct frame piece = {rest->x, rest->y, rest->width, height};
    rest->y += height + GAP;
    rest->height -= height + GAP;
    return piece;
}

struct frame frame_cut_bottom(struct frame *rest, int height)
{
    rest->height -= height + GAP;
    return (struct frame){rest->x, rest->y + rest->height + GAP, rest->width, height};
}

struct frame frame_cut_left(struct frame *rest, int width)
{
    struct frame piece = {rest->x, rest->y, width, rest->height};
    rest->x += width + GAP;
    rest->width -= width + GAP;
    return piece;
}

struct frame frame_cut_right(struct frame *rest, int width)
{
    rest->width -= width + GAP;
    return (struct frame){rest->x + rest->width + GAP, rest->y, width, rest->height};
}

struct frame widget_card(struct tosc *tosc, struct frame frame)
{
    tosc_add(tosc, &(struct tosc_node){"BOX", "card", frame, COLOUR_CARD, .filled = true});
    return frame_inset(frame, GAP);
}

/* A letter is about 0.6 of its size wide. */
static int fitting_size(const char *text, int width, int size)
{
    int letters = 0;
    for (; *text; text++)
        letters += (*text & 0xc0) != 0x80;
    return MAX(MIN(size, width * 5 / (3 * MAX(letters, 1))), SMALLEST_TEXT);
}

static uint32_t add_label(struct tosc *tosc, struct frame frame, const char *text, int size,
                          uint32_t colour, const struct tosc_message *message)
{
    const struct tosc_property properties[] = {
        {"font", 'i', .number = 0},
        {"textAlignH", 'i', .number = CENTRED},
        {"textAlignV", 'i', .number = CENTRED},
        {"textClip", 'b', .number = 1},
        {"textColor", 'c', .colour = colour},
        {"textLength", 'i', .number = 0},
        {"textSize", 'i', .number = fitting_size(text, frame.width, size)},
    };
    return tosc_add(tosc, &(struct tosc_node){"LABEL", "label", frame, WITH_PROPERTIES(properties),
                                              .value = "text", .initial = text, .messages = message,
                                              .message_count = message != NULL});
}

void widget_label(struct tosc *tosc, struct frame frame, const char *text, int size,
                  uint32_t colour)
{
    add_label(tosc, frame, text, size, colour, NULL);
}

void widget_name(struct tosc *tosc, struct frame frame, const char *name)
{
    const char *slash = strrchr(name, '/');
    if (slash) {
        frame.y += frame.height / 2 - LINE_HEIGHT;
        frame.height = LINE_HEIGHT;
        widget_label(tosc, frame, path_of("%.*s", (int)(slash + 1 - name), name).text, 12,
                     COLOUR_FAINT);
        frame.y += LINE_HEIGHT;
    }
    widget_label(tosc, frame, slash ? slash + 1 : name, TEXT_SIZE, COLOUR_TEXT);
}

uint32_t widget_readout(struct tosc *tosc, struct frame frame, const char *address,
                        const char *text)
{
    struct tosc_message message = {TOSC_RECEIVED, address,
                                   .arguments = {{TOSC_VALUE, TOSC_STRING, "text"}}};
    return add_label(tosc, frame, text, TEXT_SIZE, COLOUR_AMBER, &message);
}

static void add_fader(struct tosc *tosc, struct frame frame, uint32_t colour,
                      const struct tosc_message *message, double position)
{
    bool movable = message->role != TOSC_RECEIVED;
    const struct tosc_property properties[] = {
        {"bar", 'b', .number = 1},
        {"barDisplay", 'i', .number = 0},
        {"cursor", 'b', .number = movable},
        {"cursorDisplay", 'i', .number = 0},
        {"grid", 'b', .number = 0},
        {"gridSteps", 'i', .number = 13},
        {"response", 'i', .number = 1}, /* A relative fader does not jump when it is touched. */
        {"responseFactor", 'i', .number = 100},
        {"tag", 's', .text = ""},
    };
    char initial[16];
    snprintf(initial, sizeof initial, "%.6f", position);
    tosc_add(tosc, &(struct tosc_node){
                       "FADER", message->address, frame, colour, .filled = true,
                       .outlined = movable, .interactive = movable, WITH_PROPERTIES(properties),
                       .value = "x", .initial = initial, .messages = message, .message_count = 1});
}

void widget_fader(struct tosc *tosc, struct frame frame, uint32_t colour, const char *address,
                  double position)
{
    struct tosc_message message = {TOSC_BOTH_WAYS, address, .arguments = {own_position}};
    add_fader(tosc, frame, colour, &message, position);
}

/* Each bar takes both numbers, and puts the one that it does not show in its tag. */
void widget_meter(struct tosc *tosc, struct frame frame, const char *address)
{
    struct tosc_argument aside = {TOSC_PROPERTY, TOSC_STRING, "tag"};
    struct tosc_message peak = {TOSC_RECEIVED, address, .arguments = {own_position, aside}};
    struct tosc_message rms = {TOSC_RECEIVED, address, .arguments = {aside, own_position}};
    frame.width /= 2;
    add_fader(tosc, frame, COLOUR_AMBER, &peak, 0);
    frame.x += frame.width;
    add_fader(tosc, frame, COLOUR_GREEN, &rms, 0);
}

/* A button has no text of its own. Touches pass through the label over it. */
static void add_button(struct tosc *tosc, struct button button, int type, bool on,
                       const struct tosc_message *messages, size_t count)
{
    const struct tosc_property properties[] = {
        {"buttonType", 'i', .number = type},
        {"press", 'b', .number = 1},
        {"release", 'b', .number = 1},
        {"valuePosition", 'b', .number = 0},
    };
    tosc_add(tosc, &(struct tosc_node){"BUTTON", button.caption, button.frame, button.colour,
                                       .filled = true, .outlined = true, .interactive = true,
                                       WITH_PROPERTIES(properties), .value = "x",
                                       .initial = on ? "1" : "0", .messages = messages,
                                       .message_count = count});
    widget_name(tosc, frame_inset(button.frame, 2), button.caption);
}

void widget_button(struct tosc *tosc, struct button button, const struct tosc_message *messages,
                   size_t count)
{
    add_button(tosc, button, MOMENTARY, false, messages, count);
}

void widget_trigger(struct tosc *tosc, struct button button, const char *address)
{
    struct tosc_message message = {TOSC_ON_CHANGE, address, .arguments = {own_position}};
    widget_button(tosc, button, &message, 1);
}

void widget_toggle(struct tosc *tosc, struct button button, const char *address, bool on)
{
    struct tosc_message message = {TOSC_BOTH_WAYS, address, .arguments = {own_position}};
    add_button(tosc, button, TOGGLE_ON_PRESS, on, &message, 1);
}

void widget_open_pager(struct tosc *tosc, struct frame frame)
{
    static const struct tosc_property properties[] = {
        {"tabLabels", 'b', .number = 1},       {"tabbar", 'b', .number = 1},
        {"tabbarDoubleTap", 'b', .number = 0}, {"tabbarSize", 'i', .number = TAB_HEIGHT},
        {"textSizeOff", 'i', .number = 14},    {"textSizeOn", 'i', .number = 14},
    };
    tosc_open(tosc, &(struct tosc_node){"PAGER", "pager", frame, COLOUR_GROUND, .filled = true,
                                        .interactive = true, WITH_PROPERTIES(properties),
                                        .value = "page", .initial = "0"});
}

struct frame widget_open_page(struct tosc *tosc, struct frame pager, const char *tab,
                              uint32_t colour)
{
    const struct tosc_property properties[] = {
        {"tabColorOff", 'c', .colour = COLOUR_CARD},
        {"tabColorOn", 'c', .colour = colour},
        {"tabLabel", 's', .text = tab},
        {"textColorOff", 'c', .colour = COLOUR_FAINT},
        {"textColorOn", 'c', .colour = COLOUR_TEXT},
    };
    struct frame frame = {0, TAB_HEIGHT, pager.width, pager.height - TAB_HEIGHT};
    tosc_open(tosc, &(struct tosc_node){"GROUP", tab, frame, WITH_PROPERTIES(properties)});
    frame.y = 0;
    return frame;
}
