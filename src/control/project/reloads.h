/* Runs /reload, /define and /reset, one at a time. Each makes a new version of the project on a
 * worker, while its client is blocked, and then has the engine install it. */
#pragma once

#include "control/dispatch/call.h"
#include "control/project/reload_job.h"
#include "control/queue/blocked_clients.h"

struct reloads {
    struct dispatcher *dispatcher;
    struct blocked_clients *blocked;
    struct model_version *latest;
    struct list versions; /* The engine may still use any of these versions. */
    struct list jobs;     /* The jobs are in the order of their turns. */
    uint32_t count;
    int64_t installed_at;
    char mistakes[MISTAKES_BYTES]; /* The mistakes and warnings of the last reload from disk. */
};

/* Takes over the first version. */
void reloads_init(struct reloads *reloads, struct dispatcher *dispatcher,
                  struct blocked_clients *blocked, struct model_version *first);
void reloads_free(struct reloads *reloads);

/* Queues a job, or refuses the call. The row's `which` is an enum reload_type, and a definition is
 * the call's first argument. */
bool reloads_add(struct reloads *reloads, struct call *call);

/* Queues a reload from disk that has nobody to answer. The row is that of /reload. */
void reloads_add_unasked(struct reloads *reloads, const struct address *row);

/* Drops the jobs of a delivery that has been refused as a whole. */
void reloads_withdraw(struct reloads *reloads, uint64_t delivery);

/* Starts the next job, or installs what it has made. No delivery may be under way. */
void reloads_advance(struct reloads *reloads);

/* Frees an old version that the engine is done with. */
void reloads_retire(struct reloads *reloads, struct model_version *version);
