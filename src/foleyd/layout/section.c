#include "foleyd/layout/section.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { MOST_TABS = 8, TAB_BYTES = 11 };

struct grid {
    const struct section *section;
    struct painter painter;
    struct cell *cells; /* An empty cell has no `def`. */
    size_t count;
    int rows; /* A page has so many rows. */
};

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct cell *)a)->name, ((const struct cell *)b)->name);
}

static uint32_t parts_of(const struct section *section, const void *def)
{
    return def && section->count_cells ? section->count_cells(def) : def != NULL;
}

/* A definition is not split between rows if it can be helped. Returns how many cells there are,
 * with the gaps, and writes them unless `cells` is NULL. */
static size_t arrange_cells(const struct section *section, const struct cell *heads, size_t count,
                            struct cell *cells)
{
    size_t at = 0, columns = section->columns;
    for (const struct cell *head = heads; head < heads + count; head++) {
        uint32_t parts = parts_of(section, head->def);
        if (section->starts_rows || at % columns + parts > columns)
            at = ROUND_UP(at, columns);
        for (uint32_t part = 0; cells && part < parts; part++)
            cells[at + part] = (struct cell){head->name, head->def, part};
        at += parts;
    }
    return at;
}

static bool fill_grid(struct grid *grid, const struct model *model)
{
    const struct section *section = grid->section;
    struct cell *heads = calloc(model->names[section->space].count + 1, sizeof *heads);
    if (!heads)
        return false;
    size_t count = 0;
    for (uint32_t id = 0; id < model->names[section->space].count; id++) {
        const void *def = model_definition(model, section->space, id);
        if (parts_of(section, def) > 0)
            heads[count++] = (struct cell){model_name(model, section->space, id), def, 0};
    }
    if (!section->keeps_order)
        qsort(heads, count, sizeof *heads, by_name);
    grid->count = arrange_cells(section, heads, count, NULL);
    grid->cells = calloc(grid->count + 1, sizeof *grid->cells);
    arrange_cells(section, heads, count, grid->cells);
    free(heads);
    return grid->cells != NULL;
}

static void paint_page(struct grid *grid, struct frame room, size_t first, size_t end)
{
    int columns = grid->section->columns;
    room = frame_inset(room, GAP / 2);
    int width = room.width / columns, height = room.height / grid->rows;
    for (size_t i = first; i < end; i++) {
        int index = (int)(i - first);
        struct frame frame = {room.x + index % columns * width, room.y + index / columns * height,
                              width, height};
        if (grid->cells[i].def)
            grid->section->paint(&grid->painter, frame_inset(frame, GAP / 2), &grid->cells[i]);
    }
}

static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* As in a dictionary, a tab shows the part of its first name that differs from its neighbour's. */
static struct path tab_for(const char *name, const char *neighbour)
{
    size_t end = MIN(strlen(name), shared_length(name, neighbour) + 4);
    size_t start = end > TAB_BYTES ? end - TAB_BYTES : 0;
    while ((name[start] & 0xc0) == 0x80)
        start++;
    char part[TAB_BYTES + 1];
    text_clean(part, sizeof part, name + start, false);
    return path_of("%s%s...", start ? "..." : "", part);
}

/* Pagers nest as deeply as it takes for every tab to be wide enough for a finger. */
static void paint_range(struct grid *grid, struct frame room, size_t first, size_t end)
{
    size_t span = (size_t)grid->rows * grid->section->columns;
    if (end - first <= span) {
        paint_page(grid, room, first, end);
        return;
    }
    while (span * MOST_TABS < end - first)
        span *= MOST_TABS;
    struct tosc *tosc = grid->painter.tosc;
    widget_open_pager(tosc, room);
    for (size_t at = first; at < end; at += span) {
        const char *neighbour = grid->cells[at == first ? at + span : at - span].name;
        struct frame page = widget_open_page(
            tosc, room, tab_for(grid->cells[at].name, neighbour).text, grid->painter.colour);
        paint_range(grid, page, at, MIN(at + span, end));
        tosc_close(tosc);
    }
    tosc_close(tosc);
}

/* Each bar of tabs takes height from the pages below it. */
static int rows_on_a_page(const struct section *section, size_t count, int height)
{
    for (size_t pages = 1; section->row_height > 0; pages *= MOST_TABS, height -= TAB_HEIGHT) {
        int rows = MAX(height / section->row_height, 1);
        if (pages * rows * section->columns >= count)
            return rows;
    }
    return 1;
}

bool section_add(const struct section *section, const struct model *model, struct tosc *tosc,
                 struct frame pager)
{
    struct grid grid = {section, .painter = {tosc, model, .colour = section->colour}};
    if (!fill_grid(&grid, model))
        return false;
    if (grid.count > 0) {
        struct frame room = widget_open_page(tosc, pager, section->title, section->colour);
        grid.rows = rows_on_a_page(section, grid.count, room.height);
        paint_range(&grid, room, 0, grid.count);
        tosc_close(tosc);
    }
    free(grid.cells);
    return true;
}
