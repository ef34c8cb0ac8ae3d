#include "output/realtime/realtimekit.h"

#ifdef HAVE_SYSTEMD
#include <stdatomic.h>
#include <systemd/sd-bus.h>

#include "base/macros.h"
#include "os/clock.h"
#include "os/scheduling.h"
#include "os/thread.h"

#define SERVICE "org.freedesktop.RealtimeKit1"
#define OBJECT "/org/freedesktop/RealtimeKit1"

/* RealtimeKit allows a user 25 requests in 20 s, and the sound server needs some of them. */
#define PAUSE_BETWEEN_ROUNDS (2 * SECOND)

/* The null clock's thread and the device's may both be waiting, beside some that have ended. */
enum { MOST_REQUESTS = 8 };

static atomic_int requests[MOST_REQUESTS]; /* Each is a thread's id, or 0. */
static atomic_int wanted_priority;
static uv_sem_t pending;
static atomic_bool is_running, has_refused;

static bool read_property(sd_bus *bus, const char *name, char type, void *value)
{
    return sd_bus_get_property_trivial(bus, SERVICE, OBJECT, SERVICE, name, NULL, type, value) >= 0;
}

static bool ask_on(sd_bus *bus, int thread)
{
    int32_t highest = 0;
    int64_t longest_run = 0;
    if (!read_property(bus, "MaxRealtimePriority", SD_BUS_TYPE_INT32, &highest) ||
        !read_property(bus, "RTTimeUSecMax", SD_BUS_TYPE_INT64, &longest_run) || highest < 1 ||
        longest_run < 1)
        return false;
    scheduling_limit_run_time((uint64_t)longest_run);
    uint32_t priority = (uint32_t)MIN(wanted_priority, highest);
    return sd_bus_call_method(bus, SERVICE, OBJECT, SERVICE, "MakeThreadRealtime", NULL, NULL, "tu",
                              (uint64_t)thread, priority) >= 0;
}

static bool ask(int thread)
{
    sd_bus *bus = NULL;
    bool is_granted = sd_bus_open_system(&bus) >= 0 && ask_on(bus, thread);
    sd_bus_close_unref(bus);
    return is_granted;
}

/* A thread may have ended since its request, as a stream's does when the device is closed. */
static void serve(void *unused)
{
    (void)unused;
    for (;;) {
        uv_sem_wait(&pending);
        for (int i = 0; i < MOST_REQUESTS; i++) {
            int thread = atomic_exchange(&requests[i], 0);
            if (thread && thread_is_alive(thread))
                has_refused = !ask(thread) && thread_is_alive(thread);
        }
        sleep_for(PAUSE_BETWEEN_ROUNDS);
    }
}

static void start(void)
{
    uv_thread_t thread;
    uv_sem_init(&pending, 0);
    is_running = thread_start(&thread, serve, NULL);
    if (is_running)
        thread_detach(thread);
}

void realtimekit_start(void)
{
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, start);
}

bool realtimekit_request(int priority)
{
    int self = thread_id();
    wanted_priority = priority;
    for (int i = 0; i < MOST_REQUESTS && is_running; i++) {
        int waiting = 0;
        if (atomic_compare_exchange_strong(&requests[i], &waiting, self)) {
            uv_sem_post(&pending);
            return true;
        }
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
