#include "foleyctl/top/top.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>

#include "foleyctl/top/keys.h"
#include "foleyctl/top/screen.h"
#include "os/descriptor.h"
#include "os/log.h"
#include "os/signals.h"
#include "os/stdio_streams.h"
#include "os/terminal.h"

#define FROZEN_MILLISECONDS 500

static bool print_snapshot(struct poller *poller)
{
    while (poller->listings == 0) {
        poller_wait(poller, -1);
        bool has_failed = poller_advance(poller) && poller->failure;
        if (has_failed && !(poller->failure == ECONNREFUSED &&
                            poller->connection->tried < poller->connection->addresses.count)) {
            connection_explain(poller->connection, poller->failure);
            return false;
        }
    }
    struct view view = {0};
    voice_list_select(&poller->voices, &view.selection);
    view_draw(&view, &(struct page){.file = stdout, .columns = SHRT_MAX, .rows = INT_MAX}, poller);
    if (poller->voices.missing > 0)
        log_error("%u voices were lost on the way", poller->voices.missing);
    return poller->voices.missing == 0;
}

static void show(struct screen *screen, struct view *view, const struct poller *poller)
{
    const char *no_colour = getenv("NO_COLOR");
    char *lines = NULL;
    size_t size = 0;
    struct page page = {.file = stdio_open_memory(&lines, &size),
                        .styled = true,
                        .coloured = !no_colour || !*no_colour};
    if (!page.file)
        return;
    terminal_measure(&page.columns, &page.rows);
    view_draw(view, &page, poller);
    if (fclose(page.file) == 0)
        screen_show(screen, lines);
    else
        free(lines);
}

/* Returns true if the screen is to be drawn afresh. */
static bool follow_signals(struct screen *screen)
{
    bool suspended = signals_take(SIGNAL_SUSPEND);
    if (suspended) {
        terminal_leave();
        signals_raise_default(SIGNAL_SUSPEND);
    }
    bool resumed = signals_take(SIGNAL_RESUME) || suspended, resized = signals_take(SIGNAL_RESIZE);
    if (resumed)
        terminal_enter();
    if (resumed || resized)
        screen_forget(screen);
    return resumed || resized;
}

enum input { NO_KEYS, KEYS, QUIT };

static enum input read_keys(struct view *view, int keyboard, int milliseconds)
{
    char keys[256];
    int size = terminal_read_keys(keyboard, keys, sizeof keys - 1, milliseconds);
    if (size <= 0)
        return size == 0 ? NO_KEYS : QUIT;
    keys[size] = '\0';
    return keys_press(view, keys) ? KEYS : QUIT;
}

static void run_live(struct poller *poller)
{
    struct view view = {0};
    struct screen screen = {0};
    int keyboard = file_is_terminal(STANDARD_INPUT) ? STANDARD_INPUT : -1;
    show(&screen, &view, poller);
    while (!signals_ask_to_terminate()) {
        if (!view.frozen)
            poller_wait(poller, keyboard);
        enum input input = read_keys(&view, keyboard, view.frozen ? FROZEN_MILLISECONDS : 0);
        if (input == QUIT)
            break;
        bool has_news = !view.frozen && poller_advance(poller);
        if (input == KEYS || !poller->voices.chosen)
            voice_list_select(&poller->voices, &view.selection);
        view.frozen &= poller->present;
        if (follow_signals(&screen) || has_news || input == KEYS)
            show(&screen, &view, poller);
    }
    screen_forget(&screen);
}

bool top(struct connection *connection)
{
    struct poller poller = {.connection = connection};
    bool succeeded = true;
    setlocale(LC_CTYPE, "");
    if (terminal_is_capable()) {
        signals_catch_termination();
        signals_catch(SIGNAL_SUSPEND);
        signals_catch(SIGNAL_RESIZE);
        terminal_enter();
        signals_catch(SIGNAL_RESUME);
        run_live(&poller);
        terminal_leave();
    } else {
        succeeded = print_snapshot(&poller);
    }
    poller_free(&poller);
    return succeeded;
}
