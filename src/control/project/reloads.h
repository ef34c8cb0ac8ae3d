/* Runs /reload, /define, /reset and the loads of /save, one at a time. Each makes a new version of
 * the project on a worker, while its client is blocked, and then has the engine install it. Loading
 * or unloading a bank makes a version too, but at once, even while a worker is at another. */
#pragma once

#include "control/dispatch/call.h"
#include "control/project/reload_job.h"
#include "control/queue/blocked_clients.h"

struct reloads {
    struct dispatcher *dispatcher;
    struct blocked_clients *blocked;
    struct project_versions *versions;
    struct list jobs; /* The jobs are in the order of their turns. */
    uint32_t count;
    int64_t installed_at;
    /* This may queue commands, which act just before an edited project is installed. */
    void (*before_edit)(void *context, int64_t frame);
    void *context;
    char mistakes[MISTAKES_BYTES]; /* The mistakes and warnings of the last reload from disk. */
};

void reloads_init(struct reloads *reloads, struct dispatcher *dispatcher,
                  struct blocked_clients *blocked, struct project_versions *versions);
void reloads_free(struct reloads *reloads);

/* Queues a job, or refuses the call. The row's `which` is an enum reload_type. A definition is the
 * call's first argument, and a bank is its command's `id`. */
bool reloads_add(struct reloads *reloads, struct call *call);

/* Queues a reload from disk that has nobody to answer. The row is that of /reload. */
void reloads_add_unasked(struct reloads *reloads, const struct address *row);

/* Queues a step of a /save, whose row is that of /reload or of /save. The job sends any error. It
 * borrows `save` and `outcome` until it has written the latter. Returns false if too many wait. */
bool reloads_add_step(struct reloads *reloads, const struct request *request, const char *address,
                      struct save *save, enum reload_outcome *outcome);

/* Drops the jobs of a delivery that has been refused as a whole. */
void reloads_withdraw(struct reloads *reloads, uint64_t delivery);

/* Starts the next job, or installs what it has made. No delivery may be under way. */
void reloads_advance(struct reloads *reloads);
