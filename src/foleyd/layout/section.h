/* A section is a tab of the layout. It shows one sort of definition, in a grid of cells that spills
 * over pages. */
#pragma once

#include "foleyd/layout/widgets.h"
#include "model/model.h"

struct cell {
    const char *name; /* The name is the definition's. */
    const void *def;
    uint32_t part; /* This is the cell's index among those of its definition. */
};

struct painter {
    struct tosc *tosc;
    const struct model *model;
    uint32_t colour;  /* The colour is the section's. */
    uint32_t readout; /* This is the node that shows the present selector's label. */
};

struct section {
    const char *title;
    uint32_t colour;
    enum name_space space;
    int columns;
    int row_height;   /* Rows are at least this tall. 0 gives one row as tall as the page. */
    bool starts_rows; /* Each definition begins on the left. */
    bool keeps_order; /* Cells follow the project's order, not the alphabet. */
    /* A count of 0 leaves the definition out. NULL gives each definition one cell. */
    uint32_t (*count_cells)(const void *def);
    void (*paint)(struct painter *painter, struct frame frame, const struct cell *cell);
};

/* strips.c defines these sections. */
extern const struct section bus_section, control_section, parameter_section, mix_section;
/* tiles.c defines these sections. */
extern const struct section selector_section, event_section;

/* Adds a page to the open pager, unless there is nothing to show. Returns false if memory runs out.
 */
bool section_add(const struct section *section, const struct model *model, struct tosc *tosc,
                 struct frame pager);
