#include "os/terminal.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/macros.h"
#include "os/descriptor.h"

/* These switch to the alternate screen, with no cursor and no wrapping, and back again. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[0m\033[?7h\033[?25h\033[?1049l"

static struct termios usual;
static bool has_keyboard;

bool terminal_is_capable(void)
{
    const char *type = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(type && strcmp(type, "dumb") == 0);
}

/* A signal handler calls this, so it may not use stdio. */
void terminal_leave(void)
{
    file_write(STANDARD_OUTPUT, LEAVE, sizeof LEAVE - 1);
    if (has_keyboard)
        tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static void crash(int number)
{
    terminal_leave();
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
    file_write(STANDARD_OUTPUT, ENTER, sizeof ENTER - 1);
}

void terminal_measure(int *columns, int *rows)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = size.ws_col ? size.ws_col : 80;
    *rows = size.ws_row ? size.ws_row : 24;
}

int terminal_read_keys(int keyboard, char *keys, size_t size, int milliseconds)
{
    if (file_wait_readable(keyboard, -1, milliseconds) <= 0)
        return 0;
    ssize_t count = read(keyboard, keys, size);
    return count > 0 ? (int)count : count < 0 && errno == EINTR ? 0 : -1;
}
