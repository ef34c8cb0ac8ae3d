/* What the control side is given by its host, the program that embeds it: the daemon, a render or a
 * test. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "control/host/client.h"
#include "control/host/job.h"
#include "link/link.h"
#include "osc/message.h"

struct dependencies;
struct headphones;

enum { REPLY_MAX_BYTES = 1400 };

/* The statistics under /stat that only the host knows. */
struct host_status {
    const char *device, *isa;
    float load, latency;
    uint64_t underruns, lost_packets;
};

struct control_hooks {
    void *context;
    /* The message holds only i, f and s, is valid UTF-8, and fits in REPLY_MAX_BYTES. */
    void (*send)(void *context, const struct client *client, const struct osc_message *message);
    void (*status)(void *context, struct host_status *status);
    void (*quit)(void *context);
    /* Runs a job on a worker. Offline this hook is NULL, and each job is done on the spot. */
    void (*run_job)(void *context, struct job *job);
    /* Counts the replies that wait to be sent to the client. Offline this hook is NULL. */
    size_t (*backlog)(void *context, const struct client *client);
    /* Receives each message that a render would need to make the same sound, with the frame on
     * which it acted. This hook may be NULL. */
    void (*capture)(void *context, int64_t frame, const struct osc_message *message);
    /* Follows each load of the project, good or bad. This hook may be NULL. */
    void (*has_read_project)(void *context, const struct dependencies *sources);
    /* Sends a notice or feedback. If this hook is NULL, `send` does. */
    void (*notify)(void *context, const struct client *client, const struct osc_message *message);
};

/* Only a live host has clients and a device that cannot wait. */
static inline bool hooks_are_live(const struct control_hooks *hooks)
{
    return hooks->backlog != NULL;
}

/* Where the head for headphones comes from. The host owns what is loaded, and frees it once the
 * engine has stopped. */
struct head_source {
    void *context;
    /* This runs on a worker. On failure it writes the cause and returns NULL. */
    struct headphones *(*load)(void *context, char *cause, size_t size);
    struct headphones *loaded; /* This is NULL unless the host has read the head at the start. */
};

struct host {
    struct control_hooks hooks;
    struct link *link;
};

/* Returns the engine's frame, which is the only clock that the control side's timers count by. */
static inline int64_t host_now(const struct host *host)
{
    return atomic_load_explicit(&host->link->frame, memory_order_acquire);
}

static inline void host_run_job(const struct host *host, struct job *job)
{
    if (host->hooks.run_job) {
        host->hooks.run_job(host->hooks.context, job);
    } else {
        job->work(job);
        job->done(job);
    }
}
