#include "control/project/profile_jobs.h"

#include <stdio.h>
#include <stdlib.h>

#include "load/profiles/profile.h"
#include "osc/packet.h"

enum { MAX_PROFILE_JOBS = 256 };

struct profile_job {
    struct job job;
    struct list link;
    struct profile_jobs *jobs;
    struct request request;
    uint32_t *blocks;  /* The client's count of blocks, if this job has raised it, or NULL. */
    uint32_t pending;  /* The job lasts while its query or its work on the file is pending. */
    uint64_t delivery; /* The serial of the delivery that asked for the job. */
    bool saves, deferred, succeeded, withdrawn;
    const struct model *model; /* The job retains its model. */
    const struct mix_def *mix;
    uint32_t index;
    char address[OSC_MAX_ADDRESS + 1];
    struct profile profile;
    struct stage_def stages[];
};

void profile_jobs_init(struct profile_jobs *jobs, struct dispatcher *dispatcher,
                       struct blocked_clients *blocked, const char *folder)
{
    *jobs = (struct profile_jobs){dispatcher, blocked, .folder = folder};
    list_init(&jobs->all);
}

static void discard(struct profile_job *job)
{
    list_remove(&job->link);
    model_release(job->model);
    free(job);
}

void profile_jobs_free(struct profile_jobs *jobs)
{
    LIST_EACH(struct profile_job, job, &jobs->all, link)
        discard(job);
}

static void end_if_done(struct profile_job *job)
{
    if (job->pending > 0)
        return;
    if (job->blocks)
        --*job->blocks;
    job->jobs->saves -= job->saves;
    job->jobs->count--;
    discard(job);
}

static void release(struct profile_job *job)
{
    job->pending--;
    end_if_done(job);
}

void profile_jobs_collect(struct profile_jobs *jobs)
{
    LIST_EACH(struct profile_job, job, &jobs->all, link)
        end_if_done(job);
}

static size_t size_of_all_stages(const struct model *model)
{
    return model->names[NAMES_MODULATOR].count * sizeof(struct stage_def);
}

static struct profile_job *begin(struct profile_jobs *jobs, struct call *call, bool saves)
{
    size_t size = sizeof(struct profile_job) + size_of_all_stages(call->model);
    struct profile_job *job = jobs->count < MAX_PROFILE_JOBS ? calloc(1, size) : NULL;
    if (!job) {
        call_refuse(call, ERROR_LIMIT, "256 profiles are being saved or loaded");
        return NULL;
    }
    *job = (struct profile_job){
        .jobs = jobs,
        .request = call_request(call),
        .model = model_retain(call->model),
        .pending = 1,
        .delivery = call->delivery->serial,
        .saves = saves,
        .deferred = !saves && jobs->saves > 0,
        .mix = model_definition(call->model, NAMES_MIX, call->command.subject),
        .index = call->command.id,
        .profile.stages = job->stages,
    };
    snprintf(job->address, sizeof job->address, "%s", call->address);
    /* Offline a job takes no time, so the client need wait only if the job itself does. */
    if (jobs->dispatcher->host->hooks.run_job || job->deferred)
        job->blocks = blocked_clients_block(jobs->blocked, call->delivery->client);
    list_append(&jobs->all, &job->link);
    jobs->count++;
    jobs->saves += saves;
    return job;
}

static void work(struct job *base)
{
    struct profile_job *job = (struct profile_job *)base;
    job->succeeded = (job->saves ? profile_write : profile_read)(
        &job->profile, job->model, job->jobs->folder, job->mix, job->index);
}

/* Saving */

bool profile_jobs_save(struct profile_jobs *jobs, struct call *call)
{
    struct profile_job *job = begin(jobs, call, true);
    if (!job)
        return false;
    call->command.access = ACCESS_GET;
    if (!call_queue(call, (struct attachment){job->stages, size_of_all_stages(call->model)})) {
        release(job);
        return false;
    }
    command_queue_set_pending(jobs->dispatcher->queue, &job->pending);
    return true;
}

static void has_been_written(struct job *base)
{
    struct profile_job *job = (struct profile_job *)base;
    struct reply reply = {job->jobs->dispatcher, &job->request.client, .address = job->address};
    if (job->succeeded)
        reply_done(&reply, job->profile.count);
    else
        reply_error(&reply, ERROR_IO, job->profile.fault);
    release(job);
}

void profile_jobs_write(const struct reply *reply)
{
    const struct command *command = reply->command;
    struct profile_job *job = CONTAINER_OF(reply->request->pending, struct profile_job, pending);
    model_release(job->model);
    job->model = model_retain(reply->model);
    job->mix = model_definition(job->model, NAMES_MIX, command->subject);
    job->profile.count = command->list.count;
    memcpy(job->stages, command->list.items, command->list.count * sizeof *job->stages);
    job->job = (struct job){work, has_been_written};
    job->pending++;
    host_run_job(reply->dispatcher->host, &job->job);
}

/* Loading */

/* A reload may have come while the profile was being read. */
static bool still_applies(const struct profile_job *job, const struct model *model)
{
    for (uint32_t i = 0; i < job->profile.count; i++) {
        const struct modulator_def *def =
            model_definition(model, NAMES_MODULATOR, job->stages[i].control);
        if (!def || def->type != MODULATOR_CONTROL)
            return false;
    }
    return model_definition(model, NAMES_MIX, job->mix->id) != NULL;
}

/* A capture gets the stages themselves, since the file may have changed before it is rendered. */
static void record_as_replace(const struct profile_job *job, struct command_queue *queue)
{
    const struct model *model = queue->registry->model;
    uint32_t count = job->profile.count;
    struct osc_argument *arguments = calloc(count + 1, ARGUMENTS_PER_STAGE * sizeof *arguments);
    if (!arguments)
        return;
    for (uint32_t i = 0; i < count; i++) {
        const struct stage_def *stage = &job->stages[i];
        const struct modulator_def *def = model_definition(model, NAMES_MODULATOR, stage->control);
        struct osc_argument *words = &arguments[i * ARGUMENTS_PER_STAGE];
        words[STAGE_CONTROL] = osc_text(model_name(model, NAMES_ADDRESS, def->control.address));
        words[STAGE_VALUE] = osc_float(stage->value);
        words[STAGE_ATTACK] = osc_float(stage->attack);
        words[STAGE_RELEASE] = osc_float(stage->release);
    }
    char address[OSC_MAX_ADDRESS];
    snprintf(address, sizeof address, "/mix/%s/replace",
             model_name(model, NAMES_MIX, job->mix->id));
    command_queue_record(queue,
                         &(struct osc_message){address, arguments, count * ARGUMENTS_PER_STAGE});
    free(arguments);
}

static void queue_stages(const struct profile_job *job, struct command_queue *queue)
{
    struct command command = {
        .operation = job->request.row->operation,
        .scope = SCOPE_MIX,
        .play = NO_ID,
        .emitter = NO_ID,
        .subject = job->mix->id,
        .list.count = job->profile.count,
    };
    struct attachment stages = {job->stages, job->profile.count * sizeof *job->stages};
    if (command_queue_add(queue, &command, job->request, job->address, stages))
        record_as_replace(job, queue);
}

static void has_been_read(struct job *base)
{
    struct profile_job *job = (struct profile_job *)base;
    struct dispatcher *dispatcher = job->jobs->dispatcher;
    if (job->withdrawn) {
        release(job);
        return;
    }
    if (job->request.frame < host_now(dispatcher->host))
        job->request.frame = AT_ONCE;
    if (job->succeeded && still_applies(job, dispatcher->registry->model))
        queue_stages(job, dispatcher->queue);
    else
        command_queue_refuse(dispatcher->queue, job->request, ERROR_IO, job->address,
                             job->succeeded
                                 ? "a reload removed the mix or one of its controls meanwhile"
                                 : job->profile.fault);
    release(job);
}

static void start_reading(struct profile_job *job)
{
    job->deferred = false;
    job->job = (struct job){work, has_been_read};
    host_run_job(job->jobs->dispatcher->host, &job->job);
}

bool profile_jobs_load(struct profile_jobs *jobs, struct call *call)
{
    struct profile_job *job = begin(jobs, call, false);
    if (job && !job->deferred)
        start_reading(job);
    return job != NULL;
}

/* A save has gone with its query, but a load has no command until its file has been read. */
void profile_jobs_withdraw(struct profile_jobs *jobs, uint64_t delivery)
{
    LIST_EACH(struct profile_job, job, &jobs->all, link)
        job->withdrawn |= job->delivery == delivery;
    profile_jobs_collect(jobs);
}

void profile_jobs_resume(struct profile_jobs *jobs)
{
    LIST_EACH(struct profile_job, job, &jobs->all, link) {
        if (job->deferred && jobs->saves == 0)
            start_reading(job);
    }
}
