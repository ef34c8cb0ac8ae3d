/* The sections that are a row of faders: buses, controls, parameters and mixes. */
#include <math.h>

#include "control/addresses/table.h"
#include "foleyd/layout/section.h"

enum { STRIPS = 8, BUTTON_HEIGHT = 48, MARK_WIDTH = 44, METER_WIDTH = 14, MOST_LABELS = 12 };

static double position_of(const struct scale *scale, double units)
{
    return scale_from_units(scale, TAPER_FADER, units);
}

/* Returns the room below the name. */
static struct frame begin_strip(struct painter *painter, struct frame frame, const char *name)
{
    struct frame room = widget_card(painter->tosc, frame);
    widget_name(painter->tosc, frame_cut_top(&room, 2 * LINE_HEIGHT), name);
    return room;
}

static void add_mark(struct painter *painter, struct frame column, double position,
                     const char *text)
{
    int top = (int)lround((1 - position) * column.height) - LINE_HEIGHT / 2;
    column.y += MIN(MAX(top, 0), column.height - LINE_HEIGHT);
    column.height = LINE_HEIGHT;
    widget_label(painter->tosc, column, text, 11, COLOUR_FAINT);
}

static void mark_levels(struct painter *painter, struct frame column, const struct scale *scale)
{
    static const int levels[] = {0, -3, -6, -12, -18, -24, -36, -48};
    for (size_t i = 0; i < COUNT_OF(levels); i++)
        add_mark(painter, column, position_of(scale, levels[i]),
                 path_of("%d%s", levels[i], i == 0 ? " dB" : "").text);
}

static void mark_quarters(struct painter *painter, struct frame column, const struct scale *scale)
{
    for (int quarter = 0; quarter <= 4; quarter++) {
        double units = scale_to_units(scale, TAPER_FADER, quarter / 4.0);
        bool is_large = fabs(units) >= 100 && fabs(units) < 1e6;
        add_mark(painter, column, quarter / 4.0, path_of(is_large ? "%.0f" : "%.3g", units).text);
    }
}

static void paint_bus(struct painter *painter, struct frame frame, const struct cell *cell)
{
    const struct bus_def *bus = cell->def;
    const struct scale *scale = &address_row("/bus/<bus>/volume")->range->scale;
    struct tosc *tosc = painter->tosc;
    struct frame room = begin_strip(painter, frame, cell->name);
    struct frame solo = frame_cut_bottom(&room, BUTTON_HEIGHT);
    struct frame mute = frame_cut_left(&solo, (solo.width - GAP) / 2);
    widget_toggle(tosc, (struct button){mute, COLOUR_RED, "Mute"},
                  path_of("/fader/bus/%s/mute", cell->name).text, bus->mute);
    widget_toggle(tosc, (struct button){solo, COLOUR_AMBER, "Solo"},
                  path_of("/fader/bus/%s/solo", cell->name).text, false);
    mark_levels(painter, frame_cut_left(&room, 30), scale);
    widget_meter(tosc, frame_cut_right(&room, METER_WIDTH),
                 path_of("/fader/bus/%s/meter", cell->name).text);
    widget_fader(tosc, room, painter->colour, path_of("/fader/bus/%s/volume", cell->name).text,
                 position_of(scale, bus->volume));
}

const struct section bus_section = {"Buses", COLOUR_BLUE,         NAMES_BUS,
                                    STRIPS,  .keeps_order = true, .paint = paint_bus};

static void add_fader_of_kind(struct painter *painter, struct frame room, const struct kind *kind,
                              const char *address, float units)
{
    struct scale scale = {.type = SCALE_OF_KIND, .kind = kind};
    struct frame column = frame_cut_left(&room, MARK_WIDTH);
    (kind->type == KIND_VOLUME ? mark_levels : mark_quarters)(painter, column, &scale);
    widget_fader(painter->tosc, room, painter->colour, address, position_of(&scale, units));
}

static void add_action(struct painter *painter, struct frame *room, const char *caption,
                       const char *address)
{
    struct button button = {frame_cut_bottom(room, BUTTON_HEIGHT), COLOUR_GREY, caption};
    widget_trigger(painter->tosc, button, address);
}

static void paint_control(struct painter *painter, struct frame frame, const struct cell *cell)
{
    const struct kind *kind = ((const struct modulator_def *)cell->def)->kind;
    struct frame room = begin_strip(painter, frame, cell->name);
    add_action(painter, &room, "Clear", path_of("/clear/control/%s", cell->name).text);
    add_fader_of_kind(painter, room, kind, path_of("/fader/control/%s", cell->name).text,
                      kind_to_units(kind, kind->rest));
}

const struct section control_section = {"Controls", COLOUR_TEAL, NAMES_ADDRESS, STRIPS,
                                        .paint = paint_control};

static uint32_t count_parameter(const void *def)
{
    const struct variable_def *variable = def;
    bool is_held = variable->global && variable->hold;
    return variable->type != VARIABLE_SELECTOR && !variable->read_only && !is_held;
}

static void mark_labels(struct painter *painter, struct frame column, const struct scale *scale,
                        const struct variable_def *parameter)
{
    uint32_t step = (parameter->label_count + MOST_LABELS - 1) / MOST_LABELS;
    for (uint32_t i = 0; i < parameter->label_count; i += step)
        add_mark(painter, column, position_of(scale, i),
                 model_name(painter->model, NAMES_LABEL, parameter->labels[i]));
}

static void paint_parameter(struct painter *painter, struct frame frame, const struct cell *cell)
{
    const struct variable_def *parameter = cell->def;
    struct scale scale = {SCALE_LINEAR, parameter->min, parameter->max, NULL};
    struct frame room = begin_strip(painter, frame, cell->name);
    add_action(painter, &room, "Clear", path_of("/clear/param/%s", cell->name).text);
    struct frame column = frame_cut_left(&room, MARK_WIDTH);
    if (parameter->type == VARIABLE_LABELED)
        mark_labels(painter, column, &scale, parameter);
    else
        mark_quarters(painter, column, &scale);
    widget_fader(painter->tosc, room, painter->colour, path_of("/fader/param/%s", cell->name).text,
                 position_of(&scale, parameter->initial));
}

const struct section parameter_section = {"Parameters",
                                          COLOUR_VIOLET,
                                          NAMES_VARIABLE,
                                          STRIPS,
                                          .count_cells = count_parameter,
                                          .paint = paint_parameter};

/* A mix has a strip that switches it, and then one for each stage. */

static uint32_t count_mix(const void *def)
{
    return 1 + ((const struct mix_def *)def)->stage_count;
}

static void paint_stage(struct painter *painter, struct frame frame, const char *mix,
                        const struct stage_def *stage)
{
    const struct model *model = painter->model;
    const struct modulator_def *control = model_definition(model, NAMES_MODULATOR, stage->control);
    const char *name = model_name(model, NAMES_ADDRESS, control->control.address);
    struct frame room = begin_strip(painter, frame, name);
    widget_label(painter->tosc, frame_cut_bottom(&room, LINE_HEIGHT), mix, 12, COLOUR_FAINT);
    add_fader_of_kind(painter, room, control->kind,
                      path_of("/fader/mix/%s/stage/%s", mix, name).text, stage->value);
}

static void paint_mix(struct painter *painter, struct frame frame, const struct cell *cell)
{
    const struct mix_def *mix = cell->def;
    if (cell->part > 0) {
        paint_stage(painter, frame, cell->name, &mix->stages[cell->part - 1]);
        return;
    }
    add_action(painter, &frame, "Reset", path_of("/mix/%s/reset", cell->name).text);
    widget_toggle(painter->tosc, (struct button){frame, painter->colour, cell->name},
                  path_of("/fader/mix/%s/active", cell->name).text, mix->active);
}

const struct section mix_section = {
    "Mixes", COLOUR_GREEN, NAMES_MIX, STRIPS, .count_cells = count_mix, .paint = paint_mix};
