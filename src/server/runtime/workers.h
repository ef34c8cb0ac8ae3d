/* Runs the control side's jobs on libuv's pool of threads. */
#pragma once

#include <uv.h>

#include "control/host/job.h"

/* The job's `done` is called on the loop, which does not end while a job is under way. So whatever
 * a job uses must outlast server_close(). */
void workers_run(uv_loop_t *loop, struct job *job);
