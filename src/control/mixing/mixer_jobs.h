/* Runs /revert and /save, in steps and slices, while their clients are blocked.
 *
 * A revert has the engine list the changes, and sets each that matches back with a plain message,
 * or with a command of its own if it is a dormant fader. A save first reloads the project, so that
 * it starts from what is on the disk. It then lists the changes, and has a worker write those that
 * match. What rounding leaves of them is reverted. */
#pragma once

#include "control/dispatch/arguments.h"
#include "control/mixing/saved_values.h"
#include "control/project/reloads.h"
#include "control/replies/reply.h"

struct mixer_jobs {
    struct dispatcher *dispatcher;
    struct blocked_clients *blocked;
    struct reloads *reloads;
    const struct address *reload_row;
    struct list all; /* The oldest is first. */
    uint32_t count;
    bool are_abandoned;
    struct saved_values saved; /* This is kept only while a capture is being made. */
};

void mixer_jobs_init(struct mixer_jobs *jobs, struct reloads *reloads,
                     const struct address *reload_row);

/* The command queue and the reloads must have been freed. */
void mixer_jobs_free(struct mixer_jobs *jobs);

/* Each queues a job for the changes that a valid pattern matches, or refuses the call. */
bool mixer_jobs_revert(struct mixer_jobs *jobs, struct call *call, const char *pattern);
bool mixer_jobs_save(struct mixer_jobs *jobs, struct call *call, const char *pattern);

/* Takes the answer to a job's query. This is the `answer` of the rows that queue jobs. */
void mixer_jobs_take_changes(const struct reply *reply);

/* Drops the jobs of a delivery that has been refused as a whole. */
void mixer_jobs_withdraw(struct mixer_jobs *jobs, uint64_t delivery);

/* Returns whether a save has been asked for and not yet answered. It may still wait behind another
 * of its client's messages. */
bool mixer_jobs_have_saves(const struct mixer_jobs *jobs);

/* Answers each such save with an error, since the daemon is ending. No job goes on after this. */
void mixer_jobs_abandon_saves(struct mixer_jobs *jobs);

/* Takes each job as far as it can go in this turn. No delivery may be under way. */
void mixer_jobs_advance(struct mixer_jobs *jobs);
