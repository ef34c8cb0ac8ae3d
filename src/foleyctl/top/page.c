#include "foleyctl/top/page.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>

#include "base/units.h"
#include "os/locale.h"

struct glyph {
    const char *bytes;
    size_t size;
    int width;
    const char *rest;
};

/* Terminals disagree on what joiners, marks of direction and emoji selectors do to a line. */
static bool upsets_columns(wchar_t character)
{
    return (character >= 0x2000 && character < 0x2070) || character == 0x61C || character == 0xFE0F;
}

/* Returns the first character, or a '?' for one that the locale cannot print. */
static struct glyph glyph_at(const char *text)
{
    if (*text >= ' ' && *text <= '~')
        return (struct glyph){text, 1, 1, text + 1};
    wchar_t character = 0;
    size_t size = mbrtowc(&character, text, strlen(text), &(mbstate_t){0});
    if (size >= (size_t)-2)
        return (struct glyph){"?", 1, 1, text + 1};
    int width = locale_character_width(character);
    if (width < 0)
        return (struct glyph){"?", 1, 1, text + size};
    return (struct glyph){text, width == 0 && upsets_columns(character) ? 0 : size, width,
                          text + size};
}

static const char *symbol(const char *unicode, const char *ascii)
{
    return locale_is_utf8() ? unicode : ascii;
}

int page_width_of(const char *text)
{
    int width = 0;
    for (struct glyph glyph; *text; text = glyph.rest) {
        glyph = glyph_at(text);
        width += glyph.width;
    }
    return width;
}

static void set_style(struct page *page, enum style style)
{
    static const char *const codes[STYLES][2] = {
        [PLAIN] = {"", ""},     [FAINT] = {";2", ";2"},  [STRONG] = {";1", ";1"},
        [GOOD] = {"", ";32"},   [WARNING] = {"", ";33"}, [ALARM] = {";1", ";1;31"},
        [ACCENT] = {"", ";36"}, [BANNER] = {";7", ";7"},
    };
    if (page->styled && style != page->style && page->row < page->rows)
        fprintf(page->file, "\033[0%sm", codes[style][page->coloured]);
    page->style = style;
}

static void put_blanks(struct page *page, int count)
{
    count = MIN(count, page->columns - page->column);
    if (count <= 0 || page->row >= page->rows)
        return;
    page->column += count;
    if (page->styled)
        fprintf(page->file, "%*s", count, "");
    else
        page->blanks += count;
}

/* Writes as much of the text as fits in `room` columns. */
static void put(struct page *page, const char *text, int room)
{
    int end = MIN(page->column + room, page->columns);
    for (struct glyph glyph; *text && page->row < page->rows; text = glyph.rest) {
        glyph = glyph_at(text);
        if (page->column + glyph.width > end)
            return;
        fprintf(page->file, "%*s%.*s", page->blanks, "", (int)glyph.size, glyph.bytes);
        page->blanks = 0;
        page->column += glyph.width;
    }
}

void page_skip_to(struct page *page, enum style style, int column)
{
    set_style(page, style);
    put_blanks(page, column - page->column);
}

void page_left(struct page *page, enum style style, int width, const char *text)
{
    int end = page->column + width;
    bool fits = page_width_of(text) <= width;
    set_style(page, style);
    put(page, text, width - !fits);
    if (!fits)
        put(page, symbol("…", "~"), end - page->column);
    page_skip_to(page, style, end);
}

void page_right(struct page *page, enum style style, int width, const char *text)
{
    int spare = MAX(width - page_width_of(text), 0);
    page_skip_to(page, style, page->column + spare);
    page_left(page, style, width - spare, text);
}

void page_path(struct page *page, enum style style, int width, const char *text)
{
    int excess = page_width_of(text) - width;
    if (excess > 0 && width > 1) {
        page_left(page, style, 1, symbol("…", "~"));
        width--;
        for (struct glyph glyph; excess >= 0; text = glyph.rest) {
            glyph = glyph_at(text);
            excess -= glyph.width;
        }
    }
    page_left(page, style, width, text);
}

void page_print(struct page *page, enum style style, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    set_style(page, style);
    put(page, text, page->columns);
}

void page_bar(struct page *page, enum style style, int width, double solid, double thin)
{
    for (int cell = 0; cell < width; cell++) {
        if (cell < solid * width)
            page_left(page, style, 1, symbol("■", "#"));
        else if (cell < thin * width)
            page_left(page, style, 1, symbol("─", "-"));
        else
            page_left(page, FAINT, 1, symbol("·", "."));
    }
}

void page_end_line(struct page *page)
{
    if (page->row >= page->rows)
        return;
    page_skip_to(page, page->style == BANNER ? BANNER : PLAIN, page->columns);
    set_style(page, PLAIN);
    putc('\n', page->file);
    page->column = page->blanks = 0;
    page->row++;
}

struct figure figure_count(double count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%.0f", clamp(count, 0, 1e18));
    struct figure figure = {""};
    for (int from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0)
            figure.text[to++] = ',';
        figure.text[to++] = digits[from];
    }
    return figure;
}

struct figure figure_tenths(double number, const char *unit)
{
    struct figure figure;
    /* Adding 0 turns -0 into 0. */
    snprintf(figure.text, sizeof figure.text, fabs(number) < 1e6 ? "%.1f%s" : "%.2g%s",
             round(number * 10) / 10 + 0.0, unit);
    return figure;
}

struct figure figure_level(double db)
{
    return db <= SILENCE_DB ? (struct figure){"-inf"} : figure_tenths(db, "");
}

struct figure figure_duration(double seconds)
{
    struct figure figure;
    unsigned whole = (unsigned)clamp(seconds, 0, 1e9);
    if (whole < 3600)
        snprintf(figure.text, sizeof figure.text, "%u:%02u", whole / 60, whole % 60);
    else
        snprintf(figure.text, sizeof figure.text, "%u:%02u:%02u", whole / 3600, whole / 60 % 60,
                 whole % 60);
    return figure;
}
