#include "output/priority.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

#include "base/macros.h"
#include "output/realtimekit.h"
#include "output/rttime.h"
#include "output/thread.h"

/* Below a sound server's own, and the most that desktops commonly grant. */
enum { WANTED_PRIORITY = 20 };
#define MOST_BEHIND (100 * MILLISECOND)

/* A thread counts as raised from the moment of its request to RealtimeKit. */
enum { NEW, LOWERED, RAISED, RAISED_BY_HOST, REFUSED };
static _Thread_local volatile sig_atomic_t standing;
static _Thread_local int64_t behind;

/* RealtimeKit sets that flag, and a thread without privileges may not clear it. */
static bool set_policy(int policy, int priority)
{
    struct sched_param parameters = {.sched_priority = priority};
    return sched_setscheduler(0, policy | SCHED_RESET_ON_FORK, &parameters) == 0;
}

static void give_up(void)
{
    if (set_policy(SCHED_OTHER, 0))
        standing = LOWERED;
}

static void on_run_too_long(int signal)
{
    (void)signal;
    int error = errno;
    give_up();
    errno = error;
}

/* The kernel sends the signal to the thread that has run too long, unless that thread blocks it. */
static void heed_rttime(void)
{
    struct sigaction action = {.sa_handler = on_run_too_long, .sa_flags = SA_RESTART};
    sigaction(SIGXCPU, &action, NULL);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXCPU);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    rttime_keep_margin();
}

static void ask(void)
{
    struct sched_param given = {0};
    struct rlimit limit = {0};
    sched_getparam(0, &given);
    getrlimit(RLIMIT_RTPRIO, &limit);
    heed_rttime();
    if (standing == NEW && given.sched_priority > 0)
        standing = RAISED_BY_HOST;
    else if (set_policy(SCHED_FIFO, WANTED_PRIORITY) ||
             set_policy(SCHED_FIFO, (int)limit.rlim_cur) || realtimekit_request(WANTED_PRIORITY))
        standing = RAISED;
    else
        standing = REFUSED;
}

bool priority_review(int64_t overrun)
{
    behind = MIN(MAX(behind + overrun, 0), MOST_BEHIND);
    if ((standing == NEW || standing == LOWERED) && behind == 0)
        ask();
    else if (standing == RAISED && behind == MOST_BEHIND)
        give_up();
    return standing != REFUSED;
}
