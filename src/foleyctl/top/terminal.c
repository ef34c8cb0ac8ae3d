#include "foleyctl/top/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/macros.h"

/* The other screen, with no cursor and no wrapping; and back. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[0m\033[?7h\033[?25h\033[?1049l"

static struct termios usual;
static bool has_keyboard;
static char *shown;

bool terminal_is_capable(void)
{
    const char *type = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(type && strcmp(type, "dumb") == 0);
}

/* Not through stdio, which drops what a signal interrupts and may not be used in a handler. */
static void write_all(const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(STDOUT_FILENO, bytes, size);
        if (written < 0 && errno != EINTR)
            return;
        bytes += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
}

static void restore(void)
{
    write_all(LEAVE, sizeof LEAVE - 1);
    if (has_keyboard)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static void crash(int number)
{
    restore();
    raise(number);
}

void terminal_enter(void)
{
    static const int crashes[] = {SIGABRT, SIGBUS,  SIGFPE,  SIGILL, SIGSEGV,
                                  SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    has_keyboard = has_keyboard || tcgetattr(STDIN_FILENO, &usual) == 0;
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = crash, .sa_flags = SA_RESETHAND},
                  NULL);
    if (has_keyboard) {
        struct termios direct = usual;
        direct.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        direct.c_cc[VMIN] = 1;
        direct.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &direct);
    }
    write_all(ENTER, sizeof ENTER - 1);
    terminal_forget();
}

void terminal_leave(void)
{
    restore();
    terminal_forget();
}

void terminal_measure(int *columns, int *rows)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = size.ws_col ? size.ws_col : 80;
    *rows = size.ws_row ? size.ws_row : 24;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text != '\0');
}

void terminal_show(char *lines)
{
    char *changes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&changes, &size);
    const char *old = shown ? shown : "";
    int row = 1;
    for (const char *line = lines; file && *line; line = next_line(line), old = next_line(old)) {
        size_t length = strcspn(line, "\n");
        if (strncmp(line, old, length + 1) != 0)
            fprintf(file, "\033[%dH%.*s", row, (int)length, line);
        row++;
    }
    if (file && fclose(file) == 0)
        write_all(changes, size);
    free(changes);
    free(shown);
    shown = lines;
}

void terminal_forget(void)
{
    free(shown);
    shown = NULL;
}
