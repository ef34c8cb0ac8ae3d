#include "server/runtime/workers.h"

#include <stdlib.h>

static void work(uv_work_t *request)
{
    struct job *job = request->data;
    job->work(job);
}

static void finish(uv_work_t *request, int status)
{
    (void)status; /* No job is ever cancelled. */
    struct job *job = request->data;
    free(request);
    job->done(job);
}

void workers_run(uv_loop_t *loop, struct job *job)
{
    uv_work_t *request = malloc(sizeof *request);
    if (request) {
        request->data = job;
        uv_queue_work(loop, request, work, finish);
    } else {
        /* Holding up the loop is better than losing the job. */
        job->work(job);
        job->done(job);
    }
}
