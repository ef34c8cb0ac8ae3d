#include "os/shutdown.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

static const struct itimerval grace_period = {.it_value = {.tv_sec = 1, .tv_usec = 700000}};

static atomic_bool has_begun;
static atomic_int timeout_status;
static const char *_Atomic timeout_line;

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

/* exit() would wait for the workers. The files are kept valid as they grow. */
static void on_alarm(int number)
{
    (void)number;
    const char *line = timeout_line;
    struct pollfd log = {STDERR_FILENO, POLLOUT, 0};
    if (line && poll(&log, 1, 0) == 1)
        (void)!write(log.fd, line, strlen(line));
    _exit(timeout_status);
}

void shutdown_begin(void)
{
    if (atomic_exchange(&has_begun, true))
        return;
    handle(SIGALRM, on_alarm);
    setitimer(ITIMER_REAL, &grace_period, NULL);
}

static void on_signal(int number)
{
    (void)number;
    shutdown_begin();
}

void shutdown_catch_signals(void)
{
    handle(SIGINT, on_signal);
    handle(SIGTERM, on_signal);
}

bool shutdown_has_begun(void)
{
    return has_begun;
}

void shutdown_on_timeout(int status, const char *line)
{
    timeout_line = line;
    timeout_status = status;
}
