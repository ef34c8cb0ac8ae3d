#include "stopwatch.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "folder.h"

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    require(clock_gettime(clock, &now) == 0, "read a clock");
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double wall_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double thread_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double process_seconds(pid_t process)
{
    clockid_t clock = 0;
    require(clock_getcpuclockid(process, &clock) == 0, "read a program's clock");
    return seconds_on(clock);
}

void sleep_seconds(double seconds)
{
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double quantile(double *values, size_t count, double fraction)
{
    qsort(values, count, sizeof *values, compare);
    return values[(size_t)fmax(ceil(fraction * (double)count) - 1, 0)];
}
