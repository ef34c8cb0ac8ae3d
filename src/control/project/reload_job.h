/* Makes the next version of the project. A /reload, /define, /reset or /save loads the project on a
 * worker. Loading or unloading a bank reads nothing, and is done on the spot. */
#pragma once

#include "base/list.h"
#include "control/host/job.h"
#include "control/project/versions.h"
#include "control/queue/request.h"
#include "load/load.h"
#include "load/saving/save.h"
#include "osc/packet.h"

enum reload_type {
    RELOAD_FROM_DISK,
    RELOAD_DEFINITION,
    RELOAD_RESET,
    RELOAD_SAVE,
    RELOAD_LOAD_BANK,
    RELOAD_UNLOAD_BANK
};

static inline bool reload_is_of_bank(enum reload_type type)
{
    return type >= RELOAD_LOAD_BANK;
}

enum reload_outcome { RELOAD_UNDER_WAY, RELOAD_INSTALLED, RELOAD_REFUSED };

enum { MISTAKES_BYTES = 16384 };
#define MISTAKES_CUT "...\n" /* This line ends a list of mistakes that did not all fit. */

struct reload_job {
    struct job job;
    struct list link;
    struct request request;
    uint32_t *blocks;  /* The client's count of blocks, if this job has raised it, or NULL. */
    uint64_t delivery; /* The serial of the delivery that asked for the job. */
    enum reload_type type;
    uint32_t bank;
    struct save *save;            /* A RELOAD_SAVE borrows this. */
    enum reload_outcome *outcome; /* If not NULL, this is written when the job ends. */
    bool has_same_texts; /* The project files have been read again, and have not changed. */
    bool started, finished;
    const struct project_versions *versions;
    const struct model_version *previous;

    /* The worker writes these members. */
    struct model_version *version; /* This is NULL if the job failed, or changed nothing. */
    enum load_fault fault;
    struct dependencies sources;
    uint32_t mistake_count;
    char first_mistake[EXPLANATION_BYTES];
    char mistakes[MISTAKES_BYTES]; /* As many whole lines of mistakes and warnings as fit. */
    bool are_mistakes_cut;

    char address[OSC_MAX_ADDRESS + 1];
    char definition[];
};

/* Returns NULL if memory runs out. */
struct reload_job *reload_job_create(const struct project_versions *versions, enum reload_type type,
                                     const char *address, const char *definition);
void reload_job_free(struct reload_job *reload);

/* Does a bank's job, on top of the latest version. */
void reload_job_change_bank(struct reload_job *reload);

/* Banks may be loaded or unloaded while a worker is at a job. This makes its version again, on top
 * of the latest. */
void reload_job_rebase(struct reload_job *reload);
