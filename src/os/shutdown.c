#include "os/shutdown.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/thread.h"

#define GRACE_AFTER_INPUT (900 * MILLISECOND)

static const struct itimerval grace_period = {.it_value = {.tv_sec = 1, .tv_usec = 700000}};

static atomic_bool catches_signals, has_begun, input_has_ended;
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
    catches_signals = true;
}

/* The descriptor may have been left non-blocking by the process that shares it. */
static void read_to_end(int descriptor)
{
    char ignored[4096];
    ssize_t count = 0;
    do {
        file_wait_readable(descriptor, -1, -1);
        count = read(descriptor, ignored, sizeof ignored);
    } while (count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR)));
}

static void watch_input(void *descriptor)
{
    read_to_end(*(const int *)descriptor);
    input_has_ended = true;
    if (catches_signals) {
        shutdown_begin();
        sleep_for(GRACE_AFTER_INPUT);
    }
    on_alarm(SIGALRM);
}

bool shutdown_at_end_of_input(void)
{
    static int input;
    input = file_duplicate(STANDARD_INPUT);
    if (input < 0)
        _exit(timeout_status); /* An input that is closed has ended. */
    uv_thread_t thread;
    if (!thread_start(&thread, watch_input, &input))
        return false;
    thread_detach(thread);
    return true;
}

bool shutdown_input_has_ended(void)
{
    return input_has_ended;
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
