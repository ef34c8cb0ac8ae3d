#include "output/realtime/priority.h"

#include <signal.h>

#include "base/macros.h"
#include "os/clock.h"
#include "os/scheduling.h"
#include "output/realtime/realtimekit.h"

/* This priority is below a sound server's own, and is the most that desktops commonly grant. */
enum { WANTED_PRIORITY = 20 };
#define MOST_BEHIND (100 * MILLISECOND)

/* A thread counts as raised from the moment of its request to RealtimeKit. */
enum { NEW, LOWERED, RAISED, RAISED_BY_HOST, REFUSED };
static _Thread_local volatile sig_atomic_t state;
static _Thread_local int64_t behind;

static void give_up(void)
{
    if (scheduling_set_normal())
        state = LOWERED;
}

static void ask(void)
{
    bool was_real_time = scheduling_is_real_time();
    scheduling_on_long_run(give_up);
    if (state == NEW && was_real_time)
        state = RAISED_BY_HOST;
    else if (scheduling_set_real_time(WANTED_PRIORITY) || realtimekit_request(WANTED_PRIORITY))
        state = RAISED;
    else
        state = REFUSED;
}

bool priority_review(int64_t overrun)
{
    behind = MIN(MAX(behind + overrun, 0), MOST_BEHIND);
    if ((state == NEW || state == LOWERED) && behind == 0)
        ask();
    else if (state == RAISED && behind == MOST_BEHIND)
        give_up();
    return state != REFUSED;
}
