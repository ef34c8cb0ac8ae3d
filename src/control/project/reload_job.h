/* The part of a /reload, /define or /reset that runs on a worker: it loads the project, and
 * prepares the next version for the engine. */
#pragma once

#include "base/list.h"
#include "control/host/job.h"
#include "control/queue/request.h"
#include "link/model_version.h"
#include "load/load.h"
#include "osc/packet.h"

enum reload_type { RELOAD_FROM_DISK, RELOAD_DEFINITION, RELOAD_RESET };

enum { MISTAKES_BYTES = 16384 };

struct reload_job {
    struct job job;
    struct list link;
    struct request request;
    uint32_t *blocks;  /* The client's count of blocks, if this job has raised it, or NULL. */
    uint64_t delivery; /* The serial of the delivery that asked for the job. */
    enum reload_type type;
    bool started, finished;
    const struct model_version *previous;

    /* The worker writes these members. */
    struct model_version *version; /* The version is NULL if the job has failed. */
    enum load_fault fault;
    struct dependencies sources;
    uint32_t mistake_count;
    char first_mistake[EXPLANATION_BYTES];
    char mistakes[MISTAKES_BYTES]; /* As many whole lines of mistakes and warnings as fit. */

    char address[OSC_MAX_ADDRESS + 1];
    char definition[];
};

/* Returns NULL if memory runs out. */
struct reload_job *reload_job_create(enum reload_type type, const char *address,
                                     const char *definition);
void reload_job_free(struct reload_job *reload);
