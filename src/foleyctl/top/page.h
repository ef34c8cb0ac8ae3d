/* Lines of text that keep to a terminal's columns, whatever the text holds. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/macros.h"

enum style { PLAIN, FAINT, STRONG, GOOD, WARNING, ALARM, ACCENT, BANNER, STYLES };

/* What is past its edges is left out. */
struct page {
    FILE *file;
    int columns, rows;
    bool styled;   /* for a terminal: with escapes, and every line of full width */
    bool coloured; /* too */
    int column, row;
    int blanks; /* that are owed before the next character */
    enum style style;
};

int page_width_of(const char *text);

/* Text in exactly `width` columns: padded, or cut short with an ellipsis. */
void page_left(struct page *page, enum style style, int width, const char *text);
void page_right(struct page *page, enum style style, int width, const char *text);
/* A path gives up its beginning instead. */
void page_path(struct page *page, enum style style, int width, const char *text);

PRINTF_LIKE(3, 4) void page_print(struct page *page, enum style style, const char *format, ...);
void page_skip_to(struct page *page, enum style style, int column);
/* Solid up to one fraction, and thin from there to another. */
void page_bar(struct page *page, enum style style, int width, double solid, double thin);
void page_end_line(struct page *page);

/* Numbers as text that lasts for the expression: figure_count(10000).text is "10,000". */
struct figure {
    char text[48];
};
struct figure figure_count(double count);
struct figure figure_tenths(double number, const char *unit);
struct figure figure_level(double db);
struct figure figure_duration(double seconds);
