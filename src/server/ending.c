#include "server/ending.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

static const struct itimerval patience = {.it_value = {.tv_sec = 1, .tv_usec = 700000}};

static atomic_bool has_begun;
static _Atomic enum ending expected;

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

/* exit() would wait for the workers. The files are kept valid as they grow. */
static void on_alarm(int number)
{
    (void)number;
    static const char line[] =
        "foleyd: error: there was no time to finish the recording or the capture\n";
    struct pollfd log = {STDERR_FILENO, POLLOUT, 0};
    if (expected == ENDING_WITH_FILES_OPEN && poll(&log, 1, 0) == 1)
        (void)!write(log.fd, line, sizeof line - 1);
    _exit(expected == ENDING_WELL ? EXIT_SUCCESS : EXIT_FAILURE);
}

void ending_begin(void)
{
    if (atomic_exchange(&has_begun, true))
        return;
    handle(SIGALRM, on_alarm);
    setitimer(ITIMER_REAL, &patience, NULL);
}

static void on_signal(int number)
{
    (void)number;
    ending_begin();
}

void ending_catch_signals(void)
{
    handle(SIGINT, on_signal);
    handle(SIGTERM, on_signal);
}

bool ending_has_begun(void)
{
    return has_begun;
}

void ending_expect(enum ending ending)
{
    expected = ending;
}
