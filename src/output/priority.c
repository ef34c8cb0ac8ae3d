#include "output/priority.h"

#include <sched.h>
#include <sys/resource.h>

#include "base/macros.h"
#include "output/thread.h"

/* Below a sound server's own, and the most that desktops commonly grant. */
enum { WANTED_PRIORITY = 20 };
#define MOST_BEHIND (100 * MILLISECOND)

static _Thread_local enum { ORDINARY, RAISED, RAISED_BY_HOST, REFUSED } standing;
static _Thread_local int64_t behind;

static bool set_policy(int policy, int priority)
{
    struct sched_param parameters = {.sched_priority = priority};
    return pthread_setschedparam(pthread_self(), policy, &parameters) == 0;
}

static void ask(void)
{
    struct sched_param given = {0};
    struct rlimit limit = {0};
    sched_getparam(0, &given);
    getrlimit(RLIMIT_RTPRIO, &limit);
    if (given.sched_priority > 0)
        standing = RAISED_BY_HOST;
    else if (set_policy(SCHED_FIFO, WANTED_PRIORITY) || set_policy(SCHED_FIFO, (int)limit.rlim_cur))
        standing = RAISED;
    else
        standing = REFUSED;
}

bool priority_review(int64_t overrun)
{
    behind = MIN(MAX(behind + overrun, 0), MOST_BEHIND);
    if (standing == ORDINARY && behind == 0)
        ask();
    else if (standing == RAISED && behind == MOST_BEHIND && set_policy(SCHED_OTHER, 0))
        standing = ORDINARY;
    return standing != REFUSED;
}
