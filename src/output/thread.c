#include "output/thread.h"

#include <signal.h>
#include <string.h>
#include <time.h>

#include "os/log.h"

bool thread_start(pthread_t *thread, void *(*run)(void *), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(thread, NULL, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        log_error("cannot start a thread: %s", strerror(error));
    return !error;
}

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

int64_t duration_of_frames(uint64_t frames, uint32_t rate)
{
    return (int64_t)(frames / rate * SECOND + frames % rate * SECOND / rate);
}
