#include "os/clock.h"

#include <time.h>

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

int64_t monotonic_now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

int64_t wall_now(void)
{
    return read_clock(CLOCK_REALTIME);
}

void sleep_for(int64_t duration)
{
    if (duration > 0)
        nanosleep(&(struct timespec){.tv_sec = duration / SECOND, .tv_nsec = duration % SECOND},
                  NULL);
}
