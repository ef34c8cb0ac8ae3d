#include "os/thread.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "os/log.h"

bool thread_start(uv_thread_t *thread, void (*run)(void *context), void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = uv_thread_create(thread, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        log_error("cannot start a thread: %s", strerror(-error));
    return !error;
}

void thread_detach(uv_thread_t thread)
{
    pthread_detach(thread);
}

void thread_exit(void)
{
    pthread_exit(NULL);
}

int thread_id(void)
{
    return gettid();
}

bool thread_is_alive(int id)
{
    return tgkill(getpid(), id, 0) == 0;
}
