#include "foleyctl/top/top.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "foleyctl/signals.h"
#include "foleyctl/top/keys.h"
#include "foleyctl/top/terminal.h"
#include "os/log.h"

#define FROZEN_MILLISECONDS 500

static bool print_snapshot(struct survey *survey)
{
    while (survey->listings == 0) {
        survey_wait(survey, -1);
        bool has_failed = survey_advance(survey) && survey->absence;
        if (has_failed && !(survey->absence == ECONNREFUSED && survey->connection->untried)) {
            connection_explain(survey->connection, survey->absence);
            return false;
        }
    }
    struct view view = {0};
    roll_choose(&survey->roll, &view.selection);
    view_draw(&view, &(struct page){.file = stdout, .columns = SHRT_MAX, .rows = INT_MAX}, survey);
    if (survey->roll.missing > 0)
        log_error("%u voices were lost on the way", survey->roll.missing);
    return survey->roll.missing == 0;
}

static void show(struct view *view, const struct survey *survey)
{
    const char *no_colour = getenv("NO_COLOR");
    char *lines = NULL;
    size_t size = 0;
    struct page page = {.file = open_memstream(&lines, &size),
                        .styled = true,
                        .coloured = !no_colour || !*no_colour};
    if (!page.file)
        return;
    terminal_measure(&page.columns, &page.rows);
    view_draw(view, &page, survey);
    if (fclose(page.file) == 0)
        terminal_show(lines);
    else
        free(lines);
}

/* True if the screen is to be drawn afresh. */
static bool follow_signals(void)
{
    bool suspended = signals_take(SIGTSTP);
    if (suspended) {
        terminal_leave();
        signals_yield_to(SIGTSTP);
    }
    bool resumed = signals_take(SIGCONT) || suspended, resized = signals_take(SIGWINCH);
    if (resumed)
        terminal_enter();
    if (resized)
        terminal_forget();
    return resumed || resized;
}

enum input { NO_KEYS, KEYS, QUIT };

static enum input read_keys(struct view *view, int keyboard, int milliseconds)
{
    char keys[256];
    if (poll(&(struct pollfd){.fd = keyboard, .events = POLLIN}, 1, milliseconds) <= 0)
        return NO_KEYS;
    ssize_t size = read(keyboard, keys, sizeof keys - 1);
    if (size <= 0)
        return size < 0 && errno == EINTR ? NO_KEYS : QUIT;
    keys[size] = '\0';
    return keys_press(view, keys) ? KEYS : QUIT;
}

static void run_live(struct survey *survey)
{
    struct view view = {0};
    int keyboard = isatty(STDIN_FILENO) ? STDIN_FILENO : -1;
    show(&view, survey);
    while (!signals_ask_to_end()) {
        if (!view.frozen)
            survey_wait(survey, keyboard);
        enum input input = read_keys(&view, keyboard, view.frozen ? FROZEN_MILLISECONDS : 0);
        if (input == QUIT)
            return;
        bool has_news = !view.frozen && survey_advance(survey);
        if (input == KEYS || !survey->roll.chosen)
            roll_choose(&survey->roll, &view.selection);
        view.frozen &= survey->present;
        if (follow_signals() || has_news || input == KEYS)
            show(&view, survey);
    }
}

bool top(struct connection *connection)
{
    struct survey survey = {.connection = connection};
    bool succeeded = true;
    setlocale(LC_CTYPE, "");
    if (terminal_is_capable()) {
        signals_catch_endings();
        signals_catch(SIGTSTP);
        signals_catch(SIGWINCH);
        terminal_enter();
        signals_catch(SIGCONT);
        run_live(&survey);
        terminal_leave();
    } else {
        succeeded = print_snapshot(&survey);
    }
    survey_free(&survey);
    return succeeded;
}
