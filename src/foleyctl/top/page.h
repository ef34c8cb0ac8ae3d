/* Writes lines of text that keep to a terminal's columns, whatever the text holds. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/macros.h"

enum style { PLAIN, FAINT, STRONG, GOOD, WARNING, ALARM, ACCENT, BANNER, STYLES };

/* Whatever is past a page's edges is left out. */
struct page {
    FILE *file;
    int columns, rows;
    bool styled;   /* A styled page is for a terminal. It has escapes, and lines of full width. */
    bool coloured; /* The styles may use colour. */
    int column, row;
    int blanks; /* So many blanks are owed before the next character. */
    enum style style;
};

int page_width_of(const char *text);

/* These write text in exactly `width` columns, padded or cut short with an ellipsis. */
void page_left(struct page *page, enum style style, int width, const char *text);
void page_right(struct page *page, enum style style, int width, const char *text);
/* Writes a path in `width` columns, and cuts its beginning if it is too long. */
void page_path(struct page *page, enum style style, int width, const char *text);

PRINTF_LIKE(3, 4) void page_print(struct page *page, enum style style, const char *format, ...);
void page_skip_to(struct page *page, enum style style, int column);
/* Draws a bar that is solid up to one fraction, and thin from there to another. */
void page_bar(struct page *page, enum style style, int width, double solid, double thin);
void page_end_line(struct page *page);

/* A figure is a number as text, which lasts for the expression: figure_count(10000).text is
 * "10,000". */
struct figure {
    char text[48];
};
struct figure figure_count(double count);
struct figure figure_tenths(double number, const char *unit);
struct figure figure_level(double db);
struct figure figure_duration(double seconds);
