#include "control/project/reloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/log.h"
#include "os/memory.h"

enum { MAX_RELOAD_JOBS = 256 };

void reloads_init(struct reloads *reloads, struct dispatcher *dispatcher,
                  struct blocked_clients *blocked, struct model_version *first)
{
    reloads->dispatcher = dispatcher;
    reloads->blocked = blocked;
    reloads->latest = first;
    list_init(&reloads->versions);
    list_init(&reloads->jobs);
    list_append(&reloads->versions, &first->link);
}

void reloads_free(struct reloads *reloads)
{
    LIST_EACH(struct reload_job, reload, &reloads->jobs, link)
        reload_job_free(reload);
    LIST_EACH(struct model_version, version, &reloads->versions, link)
        version->free(version);
}

/* Queueing */

static struct reload_job *enqueue(struct reloads *reloads, enum reload_type type,
                                  const char *address, const char *definition)
{
    struct reload_job *reload =
        reloads->count < MAX_RELOAD_JOBS ? reload_job_create(type, address, definition) : NULL;
    if (reload) {
        list_append(&reloads->jobs, &reload->link);
        reloads->count++;
    }
    return reload;
}

static void dequeue(struct reloads *reloads, struct reload_job *reload)
{
    if (reload->blocks)
        --*reload->blocks;
    list_remove(&reload->link);
    reloads->count--;
    reload_job_free(reload);
}

bool reloads_add(struct reloads *reloads, struct call *call)
{
    struct delivery *delivery = call->delivery;
    enum reload_type type = call->row->which;
    struct reload_job *reload =
        enqueue(reloads, type, call->address,
                type == RELOAD_DEFINITION ? osc_text_as_sent(call->arguments) : "");
    if (!reload)
        return call_refuse(call, ERROR_LIMIT, "256 changes of the project are waiting");
    reload->request = call_request(call);
    reload->blocks = blocked_clients_block(reloads->blocked, delivery->client);
    reload->delivery = delivery->serial;
    return true;
}

void reloads_add_unasked(struct reloads *reloads, const struct address *row)
{
    LIST_EACH(struct reload_job, waiting, &reloads->jobs, link) {
        if (!waiting->started && waiting->request.requester == REQUESTER_RELOAD)
            return;
    }
    struct reload_job *reload = enqueue(reloads, RELOAD_FROM_DISK, row->shape, "");
    if (reload)
        reload->request = (struct request){.row = row, .requester = REQUESTER_RELOAD};
    else
        log_error("cannot reload: too many changes of the project are waiting");
}

void reloads_withdraw(struct reloads *reloads, uint64_t delivery)
{
    LIST_EACH(struct reload_job, reload, &reloads->jobs, link) {
        if (reload->delivery == delivery)
            dequeue(reloads, reload);
    }
}

/* Installing */

static void refuse(struct reloads *reloads, const struct reload_job *reload)
{
    static const enum error_code codes[] = {[FAULT_MISTAKE] = ERROR_INVALID_PROJECT,
                                            [FAULT_LIMIT] = ERROR_LIMIT,
                                            [FAULT_FORBIDDEN] = ERROR_FORBIDDEN};
    if (reload->request.requester == REQUESTER_RELOAD) {
        log_warning("the project has mistakes, so the last good one plays on");
        return;
    }
    char explanation[EXPLANATION_BYTES + 32], more[32] = "";
    if (reload->mistake_count > 1)
        snprintf(more, sizeof more, "(and %u more) ", reload->mistake_count - 1);
    snprintf(explanation, sizeof explanation, "%s%s", more, reload->first_mistake);
    command_queue_refuse(reloads->dispatcher->queue, reload->request, codes[reload->fault],
                         reload->address, explanation);
}

/* The engine ends the plays itself, as it installs. */
static void clear_scene(struct reloads *reloads, const struct request *request)
{
    static const char *const messages[] = {"/emitter/*/remove", "/listener/*/remove"};
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        dispatch_for(reloads->dispatcher, &request->client, REQUESTER_RELOAD, request->frame,
                     messages[i]);
}

/* A batch is checked by one model, so the install goes in a batch of its own. */
static void install(struct reloads *reloads, struct reload_job *reload)
{
    struct command_queue *queue = reloads->dispatcher->queue;
    struct command command = {.operation = OP_INSTALL,
                              .which = reload->type == RELOAD_RESET,
                              .play = NO_ID,
                              .emitter = NO_ID,
                              .version = reload->version};
    struct osc_argument definition = osc_text(reload->definition);
    if (reload->type == RELOAD_RESET)
        clear_scene(reloads, &reload->request);
    command_queue_flush(queue);
    if (!command_queue_add(queue, &command, reload->request, reload->address,
                           (struct attachment){0}))
        return;
    command_queue_record(queue, &(struct osc_message){reload->request.row->shape, &definition,
                                                      reload->type == RELOAD_DEFINITION});
    if (!command_queue_flush(queue))
        return;

    reloads->latest = reload->version;
    reload->version = NULL;
    list_append(&reloads->versions, &reloads->latest->link);
    dispatcher_set_model(reloads->dispatcher, reloads->latest->model);
}

static void finish(struct reloads *reloads, struct reload_job *reload)
{
    const struct host *host = reloads->dispatcher->host;
    /* Offline an install acts on its own frame. Versions must be installed in order, either way. */
    int64_t frame = MAX(reload->request.frame, reloads->installed_at);
    bool is_timed = !host->hooks.run_job && frame > host_now(host);
    reloads->installed_at = reload->request.frame = is_timed ? frame : AT_ONCE;

    if (reload->type == RELOAD_FROM_DISK)
        memcpy(reloads->mistakes, reload->mistakes, MISTAKES_BYTES);
    /* A reset that has nothing to forget loads nothing, so the files to watch stay the same. */
    if (host->hooks.has_read_project && reload->sources.paths.count > 0)
        host->hooks.has_read_project(host->hooks.context, &reload->sources);
    if (reload->version)
        install(reloads, reload);
    else
        refuse(reloads, reload);
    dequeue(reloads, reload);
}

void reloads_advance(struct reloads *reloads)
{
    const struct host *host = reloads->dispatcher->host;
    LIST_EACH(struct reload_job, reload, &reloads->jobs, link) {
        if (!reload->started) {
            reload->started = true;
            reload->previous = reloads->latest;
            host_run_job(host, &reload->job);
        }
        if (!reload->finished || reload->request.frame >= host_now(host) + host->link->block)
            return;
        finish(reloads, reload);
    }
}

/* Retiring */

struct disposal {
    struct job job;
    struct model_version *version;
};

static void dispose(struct job *job)
{
    struct model_version *version = ((struct disposal *)job)->version;
    version->free(version);
    memory_give_back();
}

static void disposed(struct job *job)
{
    free(job);
}

/* Giving back a large project's memory takes too long for the loop. */
void reloads_retire(struct reloads *reloads, struct model_version *version)
{
    list_remove(&version->link);
    struct disposal *disposal = malloc(sizeof *disposal);
    if (!disposal) {
        version->free(version);
        return;
    }
    *disposal = (struct disposal){{dispose, disposed}, version};
    host_run_job(reloads->dispatcher->host, &disposal->job);
}
