#include "control/reload.h"

#include <stdio.h>
#include <stdlib.h>

#include "assets/streamer.h"
#include "control/addresses/call.h"
#include "control/revision.h"
#include "control/state.h"
#include "os/log.h"
#include "os/memory.h"

enum { MAX_REVISIONS = 256 };

void reloads_init(struct reloads *reloads, struct model_version *first)
{
    reloads->version = first;
    list_init(&reloads->versions);
    list_init(&reloads->revisions);
    list_append(&reloads->versions, &first->link);
}

void reloads_free(struct reloads *reloads)
{
    LIST_EACH(struct revision, revision, &reloads->revisions, link)
        revision_free(revision);
    LIST_EACH(struct model_version, version, &reloads->versions, link)
        version->free(version);
    free(reloads->mistakes);
}

/* Asking */

static struct revision *enqueue(struct reloads *reloads, enum revision_type type,
                                const char *address, const char *definition)
{
    struct revision *revision =
        reloads->count < MAX_REVISIONS ? revision_create(type, address, definition) : NULL;
    if (revision) {
        list_append(&reloads->revisions, &revision->link);
        reloads->count++;
    }
    return revision;
}

static void dequeue(struct reloads *reloads, struct revision *revision)
{
    if (revision->room)
        lobby_unblock(revision->room);
    list_remove(&revision->link);
    reloads->count--;
    revision_free(revision);
}

bool reload_ask(struct call *call)
{
    struct delivery *delivery = call->delivery;
    enum revision_type type = call->row->which;
    struct revision *revision = enqueue(&delivery->control->reloads, type, call->address,
                                        type == REVISE_DEFINITION ? call->arguments[0].text : "");
    if (!revision)
        return call_refuse(call, ERROR_LIMIT, "256 changes of the project are waiting");
    revision->request = call_request(call);
    revision->room = lobby_block(&delivery->control->lobby, delivery->client);
    revision->delivery = delivery->serial;
    return true;
}

void control_reload(struct control *control)
{
    LIST_EACH(struct revision, waiting, &control->reloads.revisions, link) {
        if (!waiting->started && waiting->request.motive == MOTIVE_PROJECT)
            return;
    }
    struct revision *revision = enqueue(&control->reloads, REVISE_FROM_DISK, "/reload", "");
    if (revision)
        revision->request =
            (struct request){.row = address_row("/reload"), .motive = MOTIVE_PROJECT};
    else
        log_error("cannot reload: too many changes of the project are waiting");
}

void reloads_withdraw(const struct delivery *delivery)
{
    struct reloads *reloads = &delivery->control->reloads;
    LIST_EACH(struct revision, revision, &reloads->revisions, link) {
        if (revision->delivery == delivery->serial)
            dequeue(reloads, revision);
    }
}

/* Installing */

static void refuse(struct control *control, const struct revision *revision)
{
    static const enum error_code codes[] = {[FAULT_MISTAKE] = ERROR_INVALID_PROJECT,
                                            [FAULT_LIMIT] = ERROR_LIMIT,
                                            [FAULT_FORBIDDEN] = ERROR_FORBIDDEN};
    if (revision->request.motive == MOTIVE_PROJECT) {
        log_warning("the project has mistakes, so the last good one plays on");
        return;
    }
    char explanation[EXPLANATION_BYTES + 32], more[32] = "";
    if (revision->mistake_count > 1)
        snprintf(more, sizeof more, "(and %u more) ", revision->mistake_count - 1);
    snprintf(explanation, sizeof explanation, "%s%s", more, revision->first_mistake);
    outbox_refuse(control, revision->request, codes[revision->fault], revision->address,
                  explanation);
}

/* The engine ends the plays itself, as it installs. */
static void clear_scene(struct control *control, const struct request *request)
{
    static const char *const messages[] = {"/emitter/*/remove", "/listener/*/remove"};
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        dispatch_for(control, &request->client, MOTIVE_PROJECT, request->frame, messages[i]);
}

/* A batch is checked by one model, so it goes in one of its own. */
static void install(struct control *control, struct revision *revision)
{
    struct reloads *reloads = &control->reloads;
    struct command command = {.operation = OP_INSTALL,
                              .which = revision->type == REVISE_RESET,
                              .play = NO_ID,
                              .emitter = NO_ID,
                              .version = revision->version};
    struct osc_argument definition = osc_text(revision->definition);
    if (revision->type == REVISE_RESET)
        clear_scene(control, &revision->request);
    outbox_flush(control);
    if (!outbox_add(control, &command, revision->request, revision->address,
                    (struct attachment){0}))
        return;
    outbox_record(control, &(struct osc_message){revision->request.row->shape, &definition,
                                                 revision->type == REVISE_DEFINITION});
    if (!outbox_flush(control))
        return;

    reloads->version = revision->version;
    revision->version = NULL;
    list_append(&reloads->versions, &reloads->version->link);
    control->model = reloads->version->model;
    suggestions_forget(&control->suggestions);
}

static void finish(struct control *control, struct revision *revision)
{
    struct reloads *reloads = &control->reloads;
    /* Offline it acts on its own frame. Versions must be installed in order, either way. */
    int64_t frame = MAX(revision->request.frame, reloads->installed_at);
    bool is_timed = !control->hooks.run_job && frame > control_now(control);
    reloads->installed_at = revision->request.frame = is_timed ? frame : AT_ONCE;

    if (revision->type == REVISE_FROM_DISK) {
        free(reloads->mistakes);
        reloads->mistakes = strdup(revision->mistakes);
    }
    /* A reset that has nothing to forget loads nothing, so the files to watch stay the same. */
    if (control->hooks.has_read_project && revision->sources.paths.count > 0)
        control->hooks.has_read_project(control->hooks.context, &revision->sources);
    if (revision->version)
        install(control, revision);
    else
        refuse(control, revision);
    dequeue(reloads, revision);
}

void reloads_advance(struct control *control)
{
    LIST_EACH(struct revision, revision, &control->reloads.revisions, link) {
        if (!revision->started) {
            revision->started = true;
            revision->previous = control->reloads.version;
            control_run_job(control, &revision->job);
        }
        if (!revision->finished ||
            revision->request.frame >= control_now(control) + control->link->block)
            return;
        finish(control, revision);
    }
}

void reload_conclude(const struct reply *reply)
{
    struct control *control = reply->control;
    uint32_t events = model_count(reply->command->version->model, NAMES_EVENT);
    enum revision_type type = reply->row->which;
    control->feedback.is_stale = true;
    if (type == REVISE_FROM_DISK)
        log_info("reloaded: %u event%s", events, events == 1 ? "" : "s");
    if (type == REVISE_RESET)
        loudness_restart(control->loudness);
    else if (reply->motive == MOTIVE_CLIENT)
        reply_done(reply, events);
    if (reply->command->version->model != reply->model)
        subscribers_notify(control, NOTICE_RELOADED, NULL, 0);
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
void reloads_retire(struct control *control, struct model_version *version)
{
    list_remove(&version->link);
    struct disposal *disposal = malloc(sizeof *disposal);
    if (!disposal) {
        version->free(version);
        return;
    }
    *disposal = (struct disposal){{dispose, disposed}, version};
    control_run_job(control, &disposal->job);
}

const char *control_mistakes(const struct control *control)
{
    return control->reloads.mistakes ? control->reloads.mistakes : "";
}
