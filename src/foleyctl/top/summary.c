#include "foleyctl/top/summary.h"

#include <errno.h>
#include <string.h>

#define METER_FLOOR_DB (-60.0)

/* These widths are in columns. */
enum { LABEL = 10, AMOUNT = 18, COUNTER = 19, LEVEL = 6, LEAST_METER = 39, PLAIN_WIDTH = 100 };
enum { ITEM_GAP = 3, MORE = sizeof "   999 more" - 1 };

static int width_of(const struct page *page)
{
    return page->styled ? page->columns : PLAIN_WIDTH;
}

static void draw_banner(struct page *page, const struct poller *poller)
{
    const struct statistics *stats = &poller->statistics;
    struct peer peer = poller->connection->peer;
    if (poller->present) {
        char age[64], output[512];
        int age_width = snprintf(age, sizeof age, "  up %s", figure_duration(stats->time).text);
        snprintf(output, sizeof output, " foleyd %s   %s port %s   %g kHz   %s   output: %s",
                 stats->version, peer.host, peer.port, stats->rate / 1000, stats->isa,
                 stats->device);
        page_left(page, BANNER,
                  page->styled ? page->columns - age_width - 1 : page_width_of(output) + 1, output);
        page_print(page, BANNER, "%s", age);
    } else {
        page_print(page, BANNER, " foleyd   %s port %s", peer.host, peer.port);
    }
    page_end_line(page);
    page_end_line(page);
}

static void draw_failure(struct page *page, int error)
{
    if (!error) {
        page_print(page, PLAIN, " Asking the daemon...");
    } else {
        page_print(page, ALARM, " The daemon is away: %s.",
                   error == ECONNREFUSED ? "nothing listens on this port"
                   : error == ETIMEDOUT  ? "it does not answer"
                                         : strerror(error));
        page_end_line(page);
        page_print(page, PLAIN, " This view carries on when it is back.");
    }
    page_end_line(page);
}

struct gauge {
    const char *label;
    enum style style;
    double part, whole; /* With no whole, the part is a fraction. */
    struct counter {
        const char *label;
        struct figure figure;
        enum style style;
    } counters[2];
};

static struct counter counter(const char *label, double count, enum style if_any)
{
    return (struct counter){label, figure_count(count), count > 0 ? if_any : STRONG};
}

static enum style pressure(double fraction)
{
    return fraction >= 0.9 ? ALARM : fraction >= 0.7 ? WARNING : GOOD;
}

static void draw_gauge(struct page *page, const struct gauge *gauge)
{
    int room = width_of(page) - 1 - LABEL - AMOUNT;
    int counters = MIN(MAX((room - 8) / COUNTER, 0), 2);
    bool is_fraction = isnan(gauge->whole);
    page_left(page, PLAIN, LABEL, gauge->label);
    page_bar(page, gauge->style, MIN(room - counters * COUNTER, 60),
             is_fraction ? gauge->part : gauge->part / fmax(gauge->whole, 1), 0);
    int end = page->column + AMOUNT;
    page_right(
        page, STRONG, AMOUNT / 2 - 1,
        (is_fraction ? figure_tenths(100 * gauge->part, "") : figure_count(gauge->part)).text);
    if (is_fraction)
        page_print(page, FAINT, " %%");
    else
        page_print(page, FAINT, " of %s", figure_count(gauge->whole).text);
    for (int i = 0; i < counters; i++) {
        const struct counter *shown = &gauge->counters[i];
        page_skip_to(page, PLAIN, end + i * COUNTER + 2);
        page_print(page, PLAIN, "%s", shown->label);
        page_right(page, shown->style, end + (i + 1) * COUNTER - page->column, shown->figure.text);
    }
    page_end_line(page);
}

static void draw_gauges(struct page *page, const struct statistics *stats)
{
    double spare = stats->pool - stats->budget;
    const struct gauge gauges[] = {
        {" Load",
         pressure(stats->load),
         stats->load,
         NAN,
         {counter("Underruns", stats->underruns, ALARM),
          {"Latency", figure_tenths(1000 * stats->latency, " ms"), STRONG}}},
        {" Real",
         stats->real < stats->budget ? GOOD : WARNING,
         stats->real,
         stats->budget,
         {counter("Plays", stats->plays, STRONG), counter("Emitters", stats->emitters, STRONG)}},
        {" Virtual",
         ACCENT,
         stats->virtual,
         spare,
         {counter("Stolen", stats->stolen, WARNING), counter("Dropped", stats->dropped, WARNING)}},
        {" Free",
         pressure(1 - stats->free / fmax(stats->pool, 1)),
         stats->free,
         stats->pool,
         {counter("Errors", stats->errors, WARNING), counter("Lost", stats->lost, ALARM)}},
    };
    for (size_t i = 0; i < COUNT_OF(gauges); i++)
        draw_gauge(page, &gauges[i]);
}

static void draw_memory(struct page *page, const struct statistics *stats)
{
    struct counter waits = counter("Waits", stats->waits, WARNING);
    page_left(page, PLAIN, LABEL, " Memory");
    page_print(page, STRONG, "%s", figure_tenths(stats->memory, "").text);
    page_print(page, FAINT, " MiB of audio");
    page_print(page, PLAIN, "   %s ", waits.label);
    page_print(page, waits.style, "%s", waits.figure.text);
    page_end_line(page);
}

/* Returns true if an item of two words fits on the line after those that it has. */
static bool item_fits(const struct page *page, const char *first, const char *second, int reserved)
{
    int width = ITEM_GAP + page_width_of(first) + 1 + page_width_of(second);
    return page->column <= LABEL || page->column + width + reserved <= width_of(page);
}

static void draw_item(struct page *page, const char *first, const char *second, enum style style)
{
    if (!item_fits(page, first, second, 0))
        page_end_line(page);
    page_skip_to(page, PLAIN, page->column > LABEL ? page->column + ITEM_GAP : LABEL);
    page_print(page, STRONG, "%s ", first);
    page_print(page, style, "%s", second);
}

/* A terminal gives the banks one line, so those in use come first. */
static void draw_banks(struct page *page, const struct poller *poller)
{
    static const enum style styles[BANK_STATES] = {
        [BANK_LOADING] = WARNING, [BANK_LOADED] = GOOD, [BANK_UNLOADED] = FAINT};
    if (poller->bank_count == 0)
        return;
    page_left(page, PLAIN, LABEL, " Banks");
    uint32_t known = MIN(poller->bank_count, MOST_BANKS), left = poller->bank_count;
    bool has_room = true;
    for (enum bank_state state = 0; state < BANK_STATES; state++) {
        for (uint32_t i = 0; i < known && has_room; i++) {
            const struct listed_bank *bank = &poller->banks[i];
            if (bank->state != state)
                continue;
            has_room = !page->styled ||
                       item_fits(page, bank->name, bank_state_name(state), left > 1 ? MORE : 0);
            if (has_room)
                draw_item(page, bank->name, bank_state_name(state), styles[state]);
            left -= has_room;
        }
    }
    if (left > 0)
        page_print(page, FAINT, "   %s more", figure_count(left).text);
    page_end_line(page);
}

static void draw_reasons(struct page *page, const struct voice_list *voices)
{
    page_left(page, PLAIN, LABEL, " Reasons");
    if (voices->reason_count == 0)
        page_print(page, FAINT, "no voice is virtual");
    for (uint32_t i = 0; i < voices->reason_count; i++) {
        const struct reason *reason = &voices->reasons[i];
        draw_item(page, figure_count(reason->count).text, reason->name, ACCENT);
    }
    page_end_line(page);
    page_end_line(page);
}

static void draw_meter(struct page *page, const struct meter *meter, int name_width, int width)
{
    enum style style = meter->peak > -1.05 ? ALARM : meter->peak > -6 ? WARNING : GOOD;
    page_left(page, PLAIN, name_width, meter->bus);
    page_skip_to(page, PLAIN, page->column + 1);
    page_bar(page, style, width - name_width - 1 - 2 * LEVEL, 1 - meter->rms / METER_FLOOR_DB,
             1 - meter->peak / METER_FLOOR_DB);
    page_right(page, style == GOOD ? STRONG : style, LEVEL, figure_level(meter->peak).text);
    page_right(page, PLAIN, LEVEL, figure_level(meter->rms).text);
}

/* The meters take a quarter of the rows at most. */
static void draw_meters(struct page *page, const struct poller *poller)
{
    int known = MIN((int)poller->bus_count, MOST_METERS);
    int across = page->styled ? MAX(MIN(page->columns / LEAST_METER, (known + 1) / 2), 1) : 1;
    int down = MIN((known + across - 1) / across, page->rows / 4 - 2),
        shown = MIN(known, across * down);
    if (down <= 0)
        return;
    across = (shown + down - 1) / down;
    int pitch = MIN((width_of(page) + 1) / across, 73), width = pitch - 3, name_width = LABEL - 2;
    for (int i = 0; i < shown; i++)
        name_width = MAX(name_width, MIN(page_width_of(poller->meters[i].bus), width / 3));

    for (int i = 0; i < across; i++) {
        page_skip_to(page, PLAIN, i * pitch + 1);
        page_print(page, FAINT, "BUS");
        if (i == 0 && (uint32_t)shown < poller->bus_count)
            page_print(page, FAINT, " (%d of %u)", shown, poller->bus_count);
        page_right(page, FAINT, i * pitch + 1 + width - page->column, "PEAK   RMS");
    }
    page_end_line(page);
    for (int row = 0; row < down; row++) {
        for (int i = row; i < shown; i += down) {
            page_skip_to(page, PLAIN, i / down * pitch + 1);
            draw_meter(page, &poller->meters[i], name_width, width);
        }
        page_end_line(page);
    }
    page_end_line(page);
}

void summary_draw(struct page *page, const struct poller *poller)
{
    draw_banner(page, poller);
    if (!poller->present) {
        draw_failure(page, poller->failure);
        return;
    }
    draw_gauges(page, &poller->statistics);
    draw_memory(page, &poller->statistics);
    draw_banks(page, poller);
    draw_reasons(page, &poller->voices);
    draw_meters(page, poller);
}
