#include "server/runtime/systemd.h"

#include <stdio.h>

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>

int systemd_take_sockets(int *first)
{
    *first = SD_LISTEN_FDS_START;
    int count = sd_listen_fds(1);
    return count > 0 ? count : 0;
}

static void notify(const char *state)
{
    sd_notify(0, state);
}

static uint64_t watchdog_milliseconds(void)
{
    uint64_t microseconds = 0;
    return sd_watchdog_enabled(0, &microseconds) > 0 ? microseconds / 1000 : 0;
}
#else
int systemd_take_sockets(int *first)
{
    *first = -1;
    return 0;
}

static void notify(const char *state)
{
    (void)state;
}

static uint64_t watchdog_milliseconds(void)
{
    return 0;
}
#endif

void systemd_notify_ready(struct systemd_watchdog *watchdog)
{
    watchdog->interval = watchdog_milliseconds() / 4;
    notify("READY=1");
}

void systemd_notify_device(const char *device)
{
    char state[512];
    snprintf(state, sizeof state, "STATUS=Playing on \"%s\"", device);
    notify(state);
}

void systemd_notify_stopping(void)
{
    notify("STOPPING=1");
}

void systemd_watchdog_tick(struct systemd_watchdog *watchdog, uint64_t now, int64_t frame)
{
    if (!watchdog->interval || now < watchdog->notified_at + watchdog->interval ||
        frame == watchdog->frame)
        return;
    watchdog->notified_at = now;
    watchdog->frame = frame;
    notify("WATCHDOG=1");
}
