/* Saves and loads the profiles of mixes. A save queries the engine for the stages and then writes
 * them; a load reads them and then gives them to the engine. Meanwhile the client is blocked. */
#pragma once

#include "control/dispatch/call.h"
#include "control/queue/blocked_clients.h"
#include "control/replies/reply.h"

/* The order of each stage's arguments in /mix/<mix>/replace, which a capture has for a load. */
enum { STAGE_CONTROL, STAGE_VALUE, STAGE_ATTACK, STAGE_RELEASE, ARGUMENTS_PER_STAGE };

struct profile_jobs {
    struct dispatcher *dispatcher;
    struct blocked_clients *blocked;
    const char *folder; /* The folder's name is borrowed. */
    struct list all;
    uint32_t count, saves;
};

void profile_jobs_init(struct profile_jobs *jobs, struct dispatcher *dispatcher,
                       struct blocked_clients *blocked, const char *folder);
void profile_jobs_free(struct profile_jobs *jobs);

/* These begin a job or refuse the call, whose command names the mix in `subject` and the profile in
 * `id`. */
bool profile_jobs_save(struct profile_jobs *jobs, struct call *call);
bool profile_jobs_load(struct profile_jobs *jobs, struct call *call);

/* Writes the stages that a save's query has brought back. */
void profile_jobs_write(const struct reply *reply);

/* Ends the saves whose query has gone and that have nothing left to write. */
void profile_jobs_collect(struct profile_jobs *jobs);

/* Cancels the jobs of a delivery that has been refused as a whole. */
void profile_jobs_withdraw(struct profile_jobs *jobs, uint64_t delivery);

/* Starts the loads that were waiting for saves. */
void profile_jobs_resume(struct profile_jobs *jobs);
