/* A tab of the layout: one sort of definition, in a grid of cells that spills over pages. */
#pragma once

#include "foleyd/layout/widgets.h"
#include "model/model.h"

struct cell {
    const char *name; /* of the definition */
    const void *def;
    uint32_t part; /* which of the definition's cells it is */
};

struct painter {
    struct tosc *tosc;
    const struct model *model;
    uint32_t colour;  /* the section's */
    uint32_t readout; /* of the selector in hand */
};

struct section {
    const char *title;
    uint32_t colour;
    enum name_space space;
    int columns;
    int row_height;                           /* at least; 0 for one row as tall as the page */
    bool starts_rows;                         /* each definition begins on the left */
    bool keeps_order;                         /* of the project, rather than of the alphabet */
    uint32_t (*count_cells)(const void *def); /* 0 leaves it out; NULL gives each one cell */
    void (*paint)(struct painter *painter, struct frame frame, const struct cell *cell);
};

/* strips.c */
extern const struct section bus_section, control_section, parameter_section, mix_section;
/* tiles.c */
extern const struct section selector_section, event_section;

/* Adds a page to the open pager, unless there is nothing to show. False if memory runs out. */
bool section_add(const struct section *section, const struct model *model, struct tosc *tosc,
                 struct frame pager);
