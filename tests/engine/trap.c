/* Wraps the functions that the audio thread must not call, for test_real_time.c. */
#include "engine/trap.h"

#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static _Thread_local bool armed;
static _Thread_local const char *caught;

static void record_call(const char *name)
{
    if (armed && !caught)
        caught = name;
}

/* Each trapped function also needs a --wrap flag in local.mk. */
#define TRAP(type, name, parameters, arguments)           \
    type real_##name parameters __asm__("__real_" #name); \
    type trap_##name parameters __asm__("__wrap_" #name); \
    type trap_##name parameters                           \
    {                                                     \
        record_call(#name);                               \
        return real_##name arguments;                     \
    }

// clang-format off
TRAP(void *, malloc, (size_t size), (size))
TRAP(void *, calloc, (size_t count, size_t size), (count, size))
TRAP(void *, realloc, (void *memory, size_t size), (memory, size))
TRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
TRAP(int, posix_memalign, (void **memory, size_t alignment, size_t size), (memory, alignment, size))
TRAP(char *, strdup, (const char *text), (text))
TRAP(int, strcmp, (const char *a, const char *b), (a, b))
TRAP(int, strncmp, (const char *a, const char *b, size_t size), (a, b, size))
TRAP(size_t, strlen, (const char *text), (text))
TRAP(void, free, (void *memory), (memory))
TRAP(int, munmap, (void *memory, size_t size), (memory, size))
TRAP(void, qsort, (void *items, size_t count, size_t size, int (*order)(const void *, const void *)),
     (items, count, size, order))
TRAP(int, pthread_mutex_lock, (pthread_mutex_t *mutex), (mutex))
TRAP(int, pthread_mutex_trylock, (pthread_mutex_t *mutex), (mutex))
TRAP(int, pthread_rwlock_rdlock, (pthread_rwlock_t *lock), (lock))
TRAP(int, pthread_rwlock_wrlock, (pthread_rwlock_t *lock), (lock))
TRAP(int, pthread_cond_signal, (pthread_cond_t *condition), (condition))
TRAP(int, pthread_cond_broadcast, (pthread_cond_t *condition), (condition))
TRAP(int, pthread_once, (pthread_once_t *once, void (*run)(void)), (once, run))
TRAP(int, sem_wait, (sem_t *semaphore), (semaphore))
TRAP(int, sem_post, (sem_t *semaphore), (semaphore))
TRAP(int, sched_yield, (void), ())
TRAP(int, nanosleep, (const struct timespec *time, struct timespec *left), (time, left))
TRAP(ssize_t, read, (int file, void *bytes, size_t size), (file, bytes, size))
TRAP(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size))
TRAP(int, close, (int file), (file))
TRAP(size_t, fwrite, (const void *items, size_t size, size_t count, FILE *file), (items, size, count, file))
TRAP(int, fputs, (const char *text, FILE *file), (text, file))
TRAP(int, puts, (const char *text), (text))
/* Every line of the log passes through text_clean(), so trapping it catches logging. */
TRAP(size_t, text_clean, (char *copy, size_t size, const char *text, bool keep), (copy, size, text, keep))
// clang-format on

int install_hooks(
    void (*on_malloc)(const volatile void *, size_t),
    void (*on_free)(const volatile void *)) __asm__("__sanitizer_install_malloc_and_free_hooks")
    __attribute__((weak));

static void on_malloc(const volatile void *memory, size_t size)
{
    (void)memory, (void)size;
    record_call("a library's malloc");
}

static void on_free(const volatile void *memory)
{
    (void)memory;
    record_call("a library's free");
}

void trap_install(void)
{
    if (install_hooks)
        install_hooks(on_malloc, on_free);
}

void trap_arm(void)
{
    caught = NULL;
    armed = true;
}

const char *trap_disarm(void)
{
    armed = false;
    return caught;
}

long trap_transfers(void)
{
    static _Thread_local long own_reads;
    char text[512] = "";
    int file = open("/proc/thread-self/io", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    ssize_t size = read(file, text, sizeof text - 1);
    close(file);
    const char *reads = strstr(text, "syscr:"), *writes = strstr(text, "syscw:");
    if (size <= 0 || !reads || !writes || strtol(reads + 6, NULL, 10) < own_reads)
        return 0;
    return strtol(reads + 6, NULL, 10) + strtol(writes + 6, NULL, 10) - own_reads++;
}
