#include "server/supervisor.h"

#include <stdio.h>

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>

int supervisor_take_sockets(int *first)
{
    *first = SD_LISTEN_FDS_START;
    int count = sd_listen_fds(1);
    return count > 0 ? count : 0;
}

static void tell(const char *news)
{
    sd_notify(0, news);
}

static uint64_t watchdog_milliseconds(void)
{
    uint64_t microseconds = 0;
    return sd_watchdog_enabled(0, &microseconds) > 0 ? microseconds / 1000 : 0;
}
#else
int supervisor_take_sockets(int *first)
{
    *first = -1;
    return 0;
}

static void tell(const char *news)
{
    (void)news;
}

static uint64_t watchdog_milliseconds(void)
{
    return 0;
}
#endif

void supervisor_tell_ready(struct supervisor *supervisor)
{
    supervisor->interval = watchdog_milliseconds() / 4;
    tell("READY=1");
}

void supervisor_tell_device(const char *device)
{
    char news[512];
    snprintf(news, sizeof news, "STATUS=Playing on \"%s\"", device);
    tell(news);
}

void supervisor_tell_stopping(void)
{
    tell("STOPPING=1");
}

void supervisor_tick(struct supervisor *supervisor, uint64_t now, int64_t frame)
{
    if (!supervisor->interval || now < supervisor->reassured_at + supervisor->interval ||
        frame == supervisor->frame)
        return;
    supervisor->reassured_at = now;
    supervisor->frame = frame;
    tell("WATCHDOG=1");
}
