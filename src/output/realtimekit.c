#include "output/realtimekit.h"

#ifdef HAVE_SYSTEMD
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <systemd/sd-bus.h>
#include <unistd.h>

#include "base/macros.h"
#include "output/rttime.h"
#include "output/thread.h"

#define SERVICE "org.freedesktop.RealtimeKit1"
#define OBJECT "/org/freedesktop/RealtimeKit1"

/* RealtimeKit allows a user 25 requests in 20 s, and the sound server needs some of them. */
#define PAUSE_BETWEEN_ROUNDS (2 * SECOND)

/* The null clock's thread and the device's may both be waiting, beside some that have ended. */
enum { MOST_REQUESTS = 8 };

static _Atomic pid_t requests[MOST_REQUESTS]; /* 0 is free */
static atomic_int wanted_priority;
static sem_t pending;
static atomic_bool is_running, has_refused;

static bool read_property(sd_bus *bus, const char *name, char type, void *value)
{
    return sd_bus_get_property_trivial(bus, SERVICE, OBJECT, SERVICE, name, NULL, type, value) >= 0;
}

static bool ask_on(sd_bus *bus, pid_t thread)
{
    int32_t highest = 0;
    int64_t longest_run = 0;
    if (!read_property(bus, "MaxRealtimePriority", SD_BUS_TYPE_INT32, &highest) ||
        !read_property(bus, "RTTimeUSecMax", SD_BUS_TYPE_INT64, &longest_run) || highest < 1 ||
        longest_run < 1)
        return false;
    rttime_limit((uint64_t)longest_run);
    uint32_t priority = (uint32_t)MIN(wanted_priority, highest);
    return sd_bus_call_method(bus, SERVICE, OBJECT, SERVICE, "MakeThreadRealtime", NULL, NULL, "tu",
                              (uint64_t)thread, priority) >= 0;
}

static bool ask(pid_t thread)
{
    sd_bus *bus = NULL;
    bool is_granted = sd_bus_open_system(&bus) >= 0 && ask_on(bus, thread);
    sd_bus_close_unref(bus);
    return is_granted;
}

/* A stream's thread ends whenever the device is closed. */
static bool is_alive(pid_t thread)
{
    return tgkill(getpid(), thread, 0) == 0;
}

static void *serve(void *unused)
{
    for (;;) {
        sem_wait(&pending);
        for (int i = 0; i < MOST_REQUESTS; i++) {
            pid_t thread = atomic_exchange(&requests[i], 0);
            if (thread && is_alive(thread))
                has_refused = !ask(thread) && is_alive(thread);
        }
        sleep_for(PAUSE_BETWEEN_ROUNDS);
    }
    return unused;
}

static void start(void)
{
    pthread_t thread;
    sem_init(&pending, 0, 0);
    is_running = thread_start(&thread, serve, NULL);
    if (is_running)
        pthread_detach(thread);
}

void realtimekit_start(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}

bool realtimekit_request(int priority)
{
    pid_t self = gettid();
    wanted_priority = priority;
    for (int i = 0; i < MOST_REQUESTS && is_running; i++) {
        pid_t waiting = 0;
        if (atomic_compare_exchange_strong(&requests[i], &waiting, self))
            return sem_post(&pending) == 0;
        if (waiting == self)
            return true;
    }
    return false;
}

bool realtimekit_has_refused(void)
{
    return has_refused;
}
#else
void realtimekit_start(void)
{
}

bool realtimekit_request(int priority)
{
    (void)priority;
    return false;
}

bool realtimekit_has_refused(void)
{
    return false;
}
#endif
