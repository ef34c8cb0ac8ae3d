#include "control/mixing/mixer_jobs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "control/mixing/change_list.h"
#include "control/sessions/slice.h"

enum { MAX_MIXER_JOBS = 64 };

struct mixer_job;

enum progress { STEP_UNFINISHED, STEP_DONE, STEP_FAILED };

/* A step is taken again in each turn until it is over. One that fails has sent its error. */
typedef enum progress job_step(struct mixer_job *job);

struct mixer_job {
    struct list link;
    struct mixer_jobs *jobs;
    job_step *const *step; /* The list ends with NULL. */
    struct request request;
    uint32_t *blocks;  /* The client's count of blocks, if this job has raised it, or NULL. */
    uint64_t delivery; /* The serial of the delivery that asked for the job. */
    bool saves;

    bool has_begun_step;
    int64_t *work_left; /* All jobs share what is left of this turn of the loop. */
    uint32_t next;      /* The step deals with the change of this index next. */
    uint32_t pending;   /* This is 1 while the job's query is with the engine. */
    enum reload_outcome outcome;
    uint64_t mark; /* The job waits for the command queue to pass this. */

    struct change_list listed; /* This is the engine's latest answer, until a step takes it. */
    struct change_list chosen; /* These are the changes that the job reverts or saves. */
    uint32_t match_count;      /* The pattern has matched this many changes. */
    uint32_t refusal_count;    /* The save has refused this many of those. */
    struct save save;

    struct pattern pattern;
    char pattern_text[PATTERN_BYTES];
};

static struct reply reply_to(const struct mixer_job *job, const char *address)
{
    return (struct reply){job->jobs->dispatcher, &job->request.client, .address = address};
}

static enum progress refuse(const struct mixer_job *job, const char *explanation)
{
    struct reply reply = reply_to(job, job->request.row->shape);
    reply_error(&reply, ERROR_LIMIT, explanation);
    return STEP_FAILED;
}

/* One slice of sets is on its way at a time, so that other clients' commands wait behind no more.
 */
static bool may_go_on(struct mixer_job *job)
{
    struct command_queue *queue = job->jobs->dispatcher->queue;
    if (!command_queue_has_passed(queue, job->mark))
        return false;
    if ((*job->work_left -= STEPS_PER_CHANGE) > 0)
        return true;
    job->mark = command_queue_mark(queue);
    return false;
}

/* The steps of both jobs */

static enum progress list_changes(struct mixer_job *job)
{
    struct dispatcher *dispatcher = job->jobs->dispatcher;
    if (job->has_begun_step)
        return job->pending > 0 ? STEP_UNFINISHED : job->listed.model ? STEP_DONE : STEP_FAILED;

    struct command command = {.play = NO_ID, .emitter = NO_ID};
    change_list_clear(&job->listed);
    if (job->request.frame < host_now(dispatcher->host))
        job->request.frame = AT_ONCE;
    if (!change_list_prepare_query(dispatcher, &job->request.client, &command) ||
        !command_queue_add(dispatcher->queue, &command, job->request, job->request.row->shape,
                           (struct attachment){0}))
        return refuse(job, TOO_MANY_LISTINGS);
    job->pending = 1;
    command_queue_set_pending(dispatcher->queue, &job->pending);
    return STEP_UNFINISHED;
}

void mixer_jobs_take_changes(const struct reply *reply)
{
    change_list_take(&CONTAINER_OF(reply->request->pending, struct mixer_job, pending)->listed,
                     reply);
}

static enum progress choose_matching(struct mixer_job *job)
{
    struct change_list *list = &job->listed;
    for (; job->next < list->count; job->next++) {
        struct change_description description;
        if (!may_go_on(job))
            return STEP_UNFINISHED;
        change_describe(job->jobs->dispatcher, list->model, &list->changes[job->next],
                        &description);
        if (pattern_matches(&job->pattern, description.address))
            list->changes[job->match_count++] = list->changes[job->next];
    }
    job->chosen = (struct change_list){list->model, list->changes, job->match_count};
    *list = (struct change_list){0};
    return STEP_DONE;
}

static void revert_dormant_fader(const struct mixer_job *job, struct mixer_value value,
                                 const struct change_description *description)
{
    struct command_queue *queue = job->jobs->dispatcher->queue;
    struct command command = {.operation = OP_REVERT_FADER,
                              .access = ACCESS_SET,
                              .which = value.which,
                              .play = NO_ID,
                              .emitter = NO_ID,
                              .subject = value.member,
                              .id = value.owner};
    struct request request = {job->request.client, description->row,
                              .requester = REQUESTER_MIXER_JOB};
    command_queue_add(queue, &command, request, description->address, (struct attachment){0});
}

/* A reload since the listing may have given the value another number, which is then live. */
static void set_to_project(const struct mixer_job *job, const struct mixer_change *change,
                           float seconds)
{
    struct dispatcher *dispatcher = job->jobs->dispatcher;
    struct mixer_value_def latest;
    struct change_description description;
    if (!mixer_value_find(dispatcher->registry->model, change->value, &latest) ||
        latest.number != change->project)
        return;
    change_describe(dispatcher, dispatcher->registry->model, change, &description);
    *job->work_left -= STEPS_PER_CHANGE;
    if (!change_is_addressable(dispatcher->registry->model, change->value)) {
        revert_dormant_fader(job, change->value, &description);
        return;
    }
    struct osc_argument arguments[] = {description.project, osc_float(seconds)};
    dispatch_message_for(dispatcher, &job->request.client, REQUESTER_MIXER_JOB, AT_ONCE,
                         &(struct osc_message){description.address, arguments, 1 + (seconds > 0)});
}

static enum progress note_for_capture(struct mixer_job *job)
{
    if (!job->jobs->dispatcher->host->hooks.capture)
        return STEP_DONE;
    if (job->saves)
        saved_values_add(&job->jobs->saved, &job->save);
    else
        saved_values_add_reverted(&job->jobs->saved, job->chosen.changes, job->chosen.count);
    return STEP_DONE;
}

/* The answer comes once all sets have acted. */
static enum progress answer(struct mixer_job *job)
{
    struct command_queue *queue = job->jobs->dispatcher->queue;
    if (!job->has_begun_step)
        job->mark = command_queue_mark(queue);
    if (!command_queue_has_passed(queue, job->mark))
        return STEP_UNFINISHED;
    struct reply reply = reply_to(job, job->request.row->shape);
    reply_done(&reply, job->match_count - job->refusal_count);
    return STEP_DONE;
}

/* Reverting */

static enum progress set_back(struct mixer_job *job)
{
    for (; job->next < job->chosen.count; job->next++) {
        if (!may_go_on(job))
            return STEP_UNFINISHED;
        set_to_project(job, &job->chosen.changes[job->next], 0);
    }
    return STEP_DONE;
}

static job_step *const revert_steps[] = {list_changes, choose_matching, note_for_capture,
                                         set_back,     answer,          NULL};

/* Saving */

/* A save that listed its changes before another had ended would take that one's for edits. */
static enum progress await_earlier_saves(struct mixer_job *job)
{
    for (struct list *link = job->link.previous; link != &job->jobs->all; link = link->previous) {
        if (CONTAINER_OF(link, struct mixer_job, link)->saves)
            return STEP_UNFINISHED;
    }
    return STEP_DONE;
}

static enum progress run_reload(struct mixer_job *job, const struct address *row)
{
    struct request request = job->request;
    request.row = row;
    if (!job->has_begun_step &&
        !reloads_add_step(job->jobs->reloads, &request, job->request.row->shape, &job->save,
                          &job->outcome))
        return refuse(job, "too many changes of the project are waiting");
    return job->outcome == RELOAD_UNDER_WAY   ? STEP_UNFINISHED
           : job->outcome == RELOAD_INSTALLED ? STEP_DONE
                                              : STEP_FAILED;
}

static enum progress reload_from_disk(struct mixer_job *job)
{
    return run_reload(job, job->jobs->reload_row);
}

static enum progress write_files(struct mixer_job *job)
{
    if (!job->has_begun_step)
        job->save = (struct save){.changes = job->chosen.changes, .count = job->chosen.count};
    return job->chosen.count > 0 ? run_reload(job, job->request.row) : STEP_DONE;
}

static enum progress tell_of_refusals(struct mixer_job *job)
{
    for (; job->next < job->save.count; job->next++) {
        struct change_description description;
        if (!job->save.refusals[job->next])
            continue;
        if (!may_go_on(job))
            return STEP_UNFINISHED;
        change_describe(job->jobs->dispatcher, job->chosen.model, &job->save.changes[job->next],
                        &description);
        struct reply reply = reply_to(job, description.address);
        reply_error(&reply, ERROR_IO, job->save.refusals[job->next]);
        job->refusal_count++;
    }
    return STEP_DONE;
}

/* A value that someone has moved again since it was written stays a change. A glide goes on. */
static enum progress round_saved(struct mixer_job *job)
{
    const struct save *save = &job->save;
    for (; job->next < job->listed.count; job->next++) {
        if (!may_go_on(job))
            return STEP_UNFINISHED;
        const struct mixer_change *change = &job->listed.changes[job->next];
        const struct mixer_change *saved =
            bsearch(change, save->changes, save->count, sizeof *change, mixer_value_compare);
        if (saved && !save->refusals[saved - save->changes] && saved->live == change->live)
            set_to_project(job, change, change->seconds_left);
    }
    return STEP_DONE;
}

static job_step *const save_steps[] = {await_earlier_saves,
                                       reload_from_disk,
                                       list_changes,
                                       choose_matching,
                                       write_files,
                                       note_for_capture,
                                       tell_of_refusals,
                                       list_changes,
                                       round_saved,
                                       answer,
                                       NULL};

/* The queue */

void mixer_jobs_init(struct mixer_jobs *jobs, struct reloads *reloads,
                     const struct address *reload_row)
{
    *jobs = (struct mixer_jobs){reloads->dispatcher, reloads->blocked, reloads,
                                .reload_row = reload_row};
    list_init(&jobs->all);
    saved_values_init(&jobs->saved, reloads);
}

static void discard(struct mixer_job *job)
{
    list_remove(&job->link);
    job->jobs->count--;
    change_list_clear(&job->listed);
    change_list_clear(&job->chosen);
    arena_free(&job->save.arena);
    free(job);
}

void mixer_jobs_free(struct mixer_jobs *jobs)
{
    LIST_EACH(struct mixer_job, job, &jobs->all, link)
        discard(job);
    saved_values_free(&jobs->saved);
}

static void end(struct mixer_job *job)
{
    if (job->blocks)
        --*job->blocks;
    discard(job);
}

static bool add(struct mixer_jobs *jobs, struct call *call, const char *pattern,
                job_step *const *steps)
{
    struct mixer_job *job = jobs->count < MAX_MIXER_JOBS ? calloc(1, sizeof *job) : NULL;
    if (!job)
        return call_refuse(call, ERROR_LIMIT, "%u saves and reverts are waiting", jobs->count);
    job->jobs = jobs;
    job->step = steps;
    job->saves = steps == save_steps;
    job->request = call_request(call);
    job->request.requester = REQUESTER_MIXER_JOB;
    job->blocks = blocked_clients_block(jobs->blocked, call->delivery->client);
    job->delivery = call->delivery->serial;
    snprintf(job->pattern_text, sizeof job->pattern_text, "%s", pattern);
    pattern_compile(&job->pattern, job->pattern_text);
    list_append(&jobs->all, &job->link);
    jobs->count++;
    return true;
}

bool mixer_jobs_revert(struct mixer_jobs *jobs, struct call *call, const char *pattern)
{
    return add(jobs, call, pattern, revert_steps);
}

bool mixer_jobs_save(struct mixer_jobs *jobs, struct call *call, const char *pattern)
{
    return add(jobs, call, pattern, save_steps);
}

void mixer_jobs_withdraw(struct mixer_jobs *jobs, uint64_t delivery)
{
    LIST_EACH(struct mixer_job, job, &jobs->all, link) {
        if (job->delivery == delivery)
            end(job);
    }
}

/* Returns how many saves there are. If there is an explanation, each is refused with it. */
static uint32_t find_saves(const struct mixer_jobs *jobs, const char *explanation)
{
    struct errors *errors = jobs->dispatcher->errors;
    uint32_t count = 0;
    LIST_EACH(struct mixer_job, job, &jobs->all, link) {
        count += job->saves;
        if (job->saves && explanation)
            error_reply(errors, &job->request.client, ERROR_IO, "/save", explanation);
    }
    LIST_EACH(struct blocked_client, blocked, &jobs->blocked->all, link) {
        LIST_EACH(struct waiting_message, message, &blocked->messages, link) {
            bool saves = strcmp(message->bytes, "/save") == 0 && !blocked->client.is_guest;
            count += saves;
            if (saves && explanation)
                error_reply(errors, &blocked->client, ERROR_IO, "/save", explanation);
        }
    }
    return count;
}

bool mixer_jobs_have_saves(const struct mixer_jobs *jobs)
{
    return find_saves(jobs, NULL) > 0;
}

/* A worker may be writing the files just now, so the jobs must keep their memory. */
void mixer_jobs_abandon_saves(struct mixer_jobs *jobs)
{
    find_saves(jobs, "the daemon is ending, so the values may not have been saved");
    jobs->are_abandoned = true;
}

/* Returns whether the job is over. */
static bool advance(struct mixer_job *job)
{
    for (; *job->step; job->step++) {
        enum progress progress = (*job->step)(job);
        job->has_begun_step = progress == STEP_UNFINISHED;
        if (progress != STEP_DONE)
            return progress == STEP_FAILED;
        job->next = 0;
    }
    return true;
}

void mixer_jobs_advance(struct mixer_jobs *jobs)
{
    if (jobs->are_abandoned)
        return;
    int64_t work_left = slice_steps_per_turn(jobs->dispatcher->host);
    LIST_EACH(struct mixer_job, job, &jobs->all, link) {
        job->work_left = &work_left;
        bool is_over = advance(job);
        job->work_left = NULL;
        if (is_over)
            end(job);
    }
}
