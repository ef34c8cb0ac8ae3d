#include "control/project/reloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/log.h"

/* One pattern may name every bank. */
enum { MAX_RELOAD_JOBS = 256, MAX_BANK_JOBS = 4096 };

void reloads_init(struct reloads *reloads, struct dispatcher *dispatcher,
                  struct blocked_clients *blocked, struct project_versions *versions)
{
    reloads->dispatcher = dispatcher;
    reloads->blocked = blocked;
    reloads->versions = versions;
    list_init(&reloads->jobs);
}

void reloads_free(struct reloads *reloads)
{
    LIST_EACH(struct reload_job, reload, &reloads->jobs, link)
        reload_job_free(reload);
}

/* Queueing */

static struct reload_job *enqueue(struct reloads *reloads, enum reload_type type,
                                  const char *address, const char *definition)
{
    bool has_room = reloads->count < (reload_is_of_bank(type) ? MAX_BANK_JOBS : MAX_RELOAD_JOBS);
    struct reload_job *reload =
        has_room ? reload_job_create(reloads->versions, type, address, definition) : NULL;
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
        return call_refuse(call, ERROR_LIMIT, "%u changes of the project are waiting",
                           reloads->count);
    reload->bank = call->command.id;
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

bool reloads_add_step(struct reloads *reloads, const struct request *request, const char *address,
                      struct save *save, enum reload_outcome *outcome)
{
    struct reload_job *reload = enqueue(reloads, request->row->which, address, "");
    if (!reload)
        return false;
    reload->request = *request;
    reload->save = save;
    reload->outcome = outcome;
    *outcome = RELOAD_UNDER_WAY;
    return true;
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
    command_queue_refuse(reloads->dispatcher->queue, reload->request,
                         reload->type == RELOAD_SAVE ? ERROR_IO : codes[reload->fault],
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

static enum install_kind install_kind_of(const struct reload_job *reload)
{
    if (reload->type == RELOAD_RESET)
        return INSTALL_RESET;
    return reload->type == RELOAD_SAVE || reload->has_same_texts ? INSTALL_SAME : INSTALL_EDIT;
}

/* A batch is checked by one model, so the install goes in a batch of its own. */
static void install(struct reloads *reloads, struct reload_job *reload)
{
    struct command_queue *queue = reloads->dispatcher->queue;
    struct command command = {.operation = reload->request.row->operation,
                              .which = install_kind_of(reload),
                              .play = NO_ID,
                              .emitter = NO_ID,
                              .id = reload->bank,
                              .version = reload->version};
    const char *address =
        reload_is_of_bank(reload->type) ? reload->address : reload->request.row->shape;
    struct osc_argument definition = osc_text(reload->definition);
    if (reload->type == RELOAD_RESET)
        clear_scene(reloads, &reload->request);
    command_queue_flush(queue);
    if (reload->type == RELOAD_FROM_DISK || reload->type == RELOAD_DEFINITION)
        reloads->before_edit(reloads->context, reload->request.frame);
    if (!command_queue_add(queue, &command, reload->request, reload->address,
                           (struct attachment){0}))
        return;
    /* A save changes no live value, so a capture needs nothing of it. */
    if (reload->type != RELOAD_SAVE)
        command_queue_record(
            queue, &(struct osc_message){address, &definition, reload->type == RELOAD_DEFINITION});
    if (!command_queue_flush(queue) || !reload->version)
        return;

    project_versions_note_sent(reloads->versions, reload->version);
    dispatcher_set_model(reloads->dispatcher, reload->version->model);
    reload->version = NULL;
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
    bool has_sources = reload->sources.paths.count > 0 || reload->sources.listings.count > 0;
    if (host->hooks.has_read_project && has_sources)
        host->hooks.has_read_project(host->hooks.context, &reload->sources);
    if (reload->outcome)
        *reload->outcome = reload->version ? RELOAD_INSTALLED : RELOAD_REFUSED;
    if (reload->version || (reload_is_of_bank(reload->type) && reload->mistake_count == 0))
        install(reloads, reload);
    else
        refuse(reloads, reload);
    dequeue(reloads, reload);
}

static bool is_due(const struct reloads *reloads, const struct reload_job *reload)
{
    const struct host *host = reloads->dispatcher->host;
    return reload->request.frame < host_now(host) + host->link->block;
}

/* Returns false if the job is still under way. */
static bool advance_on_worker(struct reloads *reloads, struct reload_job *reload)
{
    if (!reload->started) {
        reload->started = true;
        reload->previous = reloads->versions->latest;
        project_versions_pin(reloads->versions, reload->previous);
        host_run_job(reloads->dispatcher->host, &reload->job);
    }
    if (!reload->finished || !is_due(reloads, reload))
        return false;
    reload_job_rebase(reload);
    finish(reloads, reload);
    project_versions_pin(reloads->versions, NULL);
    return true;
}

void reloads_advance(struct reloads *reloads)
{
    bool worker_is_free = true;
    LIST_EACH(struct reload_job, reload, &reloads->jobs, link) {
        if (!reload_is_of_bank(reload->type)) {
            worker_is_free = worker_is_free && advance_on_worker(reloads, reload);
        } else if (is_due(reloads, reload)) {
            reload_job_change_bank(reload);
            finish(reloads, reload);
        }
    }
}
