#include "foleyctl/top/view.h"

#include <string.h>

#include "foleyctl/top/summary.h"

enum { GAP = 2, NUMBER_COLUMNS = 3, COLUMNS = VOICE_TEXTS + NUMBER_COLUMNS };
enum { LEVEL = VOICE_TEXTS, DISTANCE, AGE };

static const struct {
    const char *heading;
    int least;
    int needs; /* The column is hidden on a terminal that is narrower than this. */
} columns[COLUMNS] = {
    [VOICE_PLAY] = {"PLAY", 6, 0},    [VOICE_EVENT] = {"EVENT", 8, 0},
    [VOICE_CLIP] = {"CLIP", 8, 72},   [VOICE_BUS] = {"BUS", 6, 60},
    [VOICE_STATE] = {"STATE", 8, 0},  [LEVEL] = {"LEVEL", 5, 0},
    [DISTANCE] = {"DISTANCE", 8, 50}, [AGE] = {"AGE", 7, 100},
};

static int widest_text(const int *widths)
{
    int widest = 0;
    for (int i = 1; i < VOICE_TEXTS; i++) {
        if (widths[i] - columns[i].least > widths[widest] - columns[widest].least)
            widest = i;
    }
    return widest;
}

/* The widest texts give way first, and room to spare is shared. A width of 0 hides a column. */
static void fit_columns(struct view *view, const struct page *page, const struct voice_list *voices,
                        int *widths)
{
    for (int i = 0; i < VOICE_TEXTS; i++)
        view->widths[i] = MAX(view->widths[i], voices->widths[i]);
    int spare = page->columns;
    for (int i = 0; i < COLUMNS; i++) {
        int wanted = MAX(i < VOICE_TEXTS ? view->widths[i] : 0, columns[i].least);
        widths[i] = page->columns >= columns[i].needs ? wanted : 0;
        spare -= widths[i] ? widths[i] + GAP : 0;
    }
    for (int i = widest_text(widths); spare < 0 && widths[i] > columns[i].least; spare++) {
        widths[i]--;
        i = widest_text(widths);
    }
    for (int i = 0; page->styled && spare > 0; i = (i + 1) % VOICE_TEXTS) {
        spare -= widths[i] > 0;
        widths[i] += widths[i] > 0;
    }
}

static void draw_row(struct page *page, const int *widths, const char *const *cells,
                     const enum style *styles)
{
    for (int i = 0; i < COLUMNS; i++) {
        if (widths[i] == 0)
            continue;
        page_skip_to(page, styles[i], page->column + (i ? GAP : 1));
        (i >= VOICE_TEXTS  ? page_right
         : i == VOICE_CLIP ? page_path
                           : page_left)(page, styles[i], widths[i], cells[i]);
    }
    page_end_line(page);
}

static void draw_headings(struct page *page, const int *widths)
{
    const char *cells[COLUMNS];
    enum style styles[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) {
        cells[i] = columns[i].heading;
        styles[i] = BANNER;
    }
    draw_row(page, widths, cells, styles);
}

static void draw_voice(struct page *page, const int *widths, const struct listed_voice *voice)
{
    struct figure level = figure_level(voice->level), age = figure_duration(voice->age);
    struct figure distance =
        isinf(voice->distance) ? (struct figure){"-"} : figure_tenths(voice->distance, "");
    const char *cells[COLUMNS] = {
        [LEVEL] = level.text, [DISTANCE] = distance.text, [AGE] = age.text};
    memcpy(cells, voice->texts, sizeof voice->texts);
    enum style styles[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        styles[i] = voice->real ? PLAIN : FAINT;
    styles[VOICE_STATE] = voice->real ? GOOD : ACCENT;
    draw_row(page, widths, cells, styles);
}

static void draw_table(struct view *view, struct page *page, const struct voice_list *voices)
{
    int widths[COLUMNS], count = (int)voices->chosen_count;
    fit_columns(view, page, voices, widths);
    draw_headings(page, widths);
    view->table_rows = MAX(MIN(page->rows - page->row, count), 0);
    view->scroll = MAX(MIN(view->scroll, count - view->table_rows), 0);
    for (int i = 0; i < view->table_rows; i++)
        draw_voice(page, widths, voices->chosen[view->scroll + i]);
    if (count == 0) {
        page_print(page, FAINT, voices->count ? " No voice matches." : " Nothing is playing.");
        page_end_line(page);
    }
}

static void draw_key(struct page *page, const char *key, const char *meaning, bool in_force)
{
    if (page->column + page_width_of(key) + page_width_of(meaning) + 2 > page->columns && !in_force)
        return;
    page_print(page, STRONG, " %s ", key);
    page_print(page, in_force ? WARNING : FAINT, "%s ", meaning);
}

static void draw_keys(const struct view *view, struct page *page)
{
    static const char *const orders[VOICE_ORDERS] = {"by importance", "by level", "by distance",
                                                     "by age", "by event"};
    static const char *const scopes[VOICE_SCOPES] = {"all", "real", "virtual"};
    const struct selection *selection = &view->selection;
    if (view->typing) {
        page_print(page, STRONG, " Filter: %s", selection->filter);
        page_print(page, BANNER, " ");
        draw_key(page, " Enter", "keep", false);
        draw_key(page, "Esc", "clear", false);
        return;
    }
    draw_key(page, "q", "quit", false);
    draw_key(page, "s", orders[selection->order], selection->order != BY_IMPORTANCE);
    draw_key(page, "v", scopes[selection->scope], selection->scope != ALL_VOICES);
    draw_key(page, "/", *selection->filter ? selection->filter : "filter", *selection->filter);
    draw_key(page, "f", view->frozen ? "FROZEN" : "freeze", view->frozen);
}

static void draw_scroll_position(const struct view *view, struct page *page,
                                 const struct voice_list *voices)
{
    char text[160] = "";
    if (voices->missing > 0)
        snprintf(text, sizeof text, "%s not received ", figure_count(voices->missing).text);
    else if (view->table_rows > 0)
        snprintf(text, sizeof text, "%s-%s of %s ", figure_count(view->scroll + 1).text,
                 figure_count(view->scroll + view->table_rows).text,
                 figure_count(voices->chosen_count).text);
    if (page_width_of(text) <= page->columns - page->column)
        page_right(page, voices->missing ? ALARM : FAINT, page->columns - page->column, text);
}

void view_draw(struct view *view, struct page *page, const struct poller *poller)
{
    page->rows -= page->styled;
    summary_draw(page, poller);
    if (poller->present)
        draw_table(view, page, &poller->voices);
    if (!page->styled)
        return;
    while (page->row < page->rows)
        page_end_line(page);
    page->rows++;
    if (poller->present) {
        draw_keys(view, page);
        draw_scroll_position(view, page, &poller->voices);
    } else {
        draw_key(page, "q", "quit", false);
    }
    page_end_line(page);
}
