#include "os/scheduling.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

#include "base/macros.h"

static void (*_Atomic long_run_handler)(void);

bool scheduling_is_real_time(void)
{
    struct sched_param parameters = {0};
    sched_getparam(0, &parameters);
    return parameters.sched_priority > 0;
}

/* RealtimeKit sets SCHED_RESET_ON_FORK, and a thread without privileges may not clear it. */
static bool set_policy(int policy, int priority)
{
    struct sched_param parameters = {.sched_priority = priority};
    return sched_setscheduler(0, policy | SCHED_RESET_ON_FORK, &parameters) == 0;
}

bool scheduling_set_real_time(int priority)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_RTPRIO, &limit);
    return set_policy(SCHED_FIFO, priority) || set_policy(SCHED_FIFO, (int)limit.rlim_cur);
}

bool scheduling_set_normal(void)
{
    return set_policy(SCHED_OTHER, 0);
}

static void on_signal(int number)
{
    (void)number;
    int error = errno;
    long_run_handler();
    errno = error;
}

/* The kernel sends the signal to the thread that has run too long, unless that thread blocks it. */
void scheduling_on_long_run(void (*handler)(void))
{
    long_run_handler = handler;
    sigaction(SIGXCPU, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXCPU);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    scheduling_keep_run_time_margin();
}

void scheduling_limit_run_time(uint64_t microseconds)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_RTTIME, &limit) != 0)
        return;
    limit.rlim_max = MIN(limit.rlim_max, microseconds);
    if (limit.rlim_max == RLIM_INFINITY)
        return;
    limit.rlim_cur = MIN(limit.rlim_cur, limit.rlim_max / 4 * 3);
    setrlimit(RLIMIT_RTTIME, &limit);
}

void scheduling_keep_run_time_margin(void)
{
    scheduling_limit_run_time(RLIM_INFINITY);
}
