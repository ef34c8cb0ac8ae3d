#include "control/errands.h"

#include <stdio.h>
#include <stdlib.h>

#include "control/addresses/call.h"
#include "control/addresses/stages.h"
#include "control/state.h"
#include "load/profile.h"

enum { MAX_ERRANDS = 256 };

struct errand {
    struct job job;
    struct list link;
    struct control *control;
    struct request request;
    struct room *room; /* where its client's messages wait, or NULL */
    uint32_t holds;    /* by its command and its job */
    uint64_t delivery;
    bool saves, deferred, succeeded, withdrawn;
    const struct model *model; /* shared */
    const struct mix_def *mix;
    uint32_t index;
    char address[OSC_MAX_ADDRESS + 1];
    struct profile profile;
    struct stage_def stages[];
};

void errands_init(struct errands *errands, const char *folder)
{
    *errands = (struct errands){.folder = folder};
    list_init(&errands->all);
}

static void discard(struct errand *errand)
{
    list_remove(&errand->link);
    model_release(errand->model);
    free(errand);
}

void errands_free(struct errands *errands)
{
    LIST_EACH(struct errand, errand, &errands->all, link)
        discard(errand);
}

static void let_go(struct errand *errand)
{
    struct errands *errands = &errand->control->errands;
    if (--errand->holds > 0)
        return;
    if (errand->room)
        lobby_unblock(errand->room);
    errands->saves -= errand->saves;
    errands->count--;
    discard(errand);
}

/* Offline a job takes no time, so nothing need wait unless the errand itself does. */
static struct errand *begin(struct call *call, bool saves)
{
    struct control *control = call->delivery->control;
    struct errands *errands = &control->errands;
    size_t room = call->model->names[NAMES_MODULATOR].count * sizeof(struct stage_def);
    struct errand *errand = errands->count < MAX_ERRANDS ? malloc(sizeof *errand + room) : NULL;
    if (!errand) {
        call_refuse(call, ERROR_LIMIT, "256 profiles are being saved or loaded");
        return NULL;
    }
    *errand = (struct errand){
        .control = control,
        .request = call_request(call),
        .model = model_retain(call->model),
        .holds = 1,
        .delivery = call->delivery->serial,
        .saves = saves,
        .deferred = !saves && errands->saves > 0,
        .mix = model_definition(call->model, NAMES_MIX, call->command.subject),
        .index = call->command.id,
        .profile.stages = errand->stages,
    };
    snprintf(errand->address, sizeof errand->address, "%s", call->address);
    if (control->hooks.run_job || errand->deferred)
        errand->room = lobby_block(&control->lobby, call->delivery->client);
    list_append(&errands->all, &errand->link);
    errands->count++;
    errands->saves += saves;
    return errand;
}

static struct errand *errand_of(const struct command *command)
{
    return CONTAINER_OF(command->list.items, struct errand, stages);
}

void errand_release(const struct command *command)
{
    let_go(errand_of(command));
}

static void work(struct job *job)
{
    struct errand *errand = (struct errand *)job;
    const struct control *control = errand->control;
    errand->succeeded = (errand->saves ? profile_write : profile_read)(
        &errand->profile, errand->model, control->errands.folder, errand->mix, errand->index);
}

/* Saving */

bool errand_save(struct call *call)
{
    struct errand *errand = begin(call, true);
    if (!errand)
        return false;
    call->command.access = ACCESS_GET;
    call->command.list.items = errand->stages;
    return call_queue(call, (struct attachment){0});
}

static void written(struct job *job)
{
    struct errand *errand = (struct errand *)job;
    struct reply reply = {errand->control, &errand->request.client, .address = errand->address};
    if (errand->succeeded)
        reply_done(&reply, errand->profile.count);
    else
        reply_error(&reply, ERROR_IO, errand->profile.fault);
    let_go(errand);
}

void errand_write(const struct reply *reply)
{
    const struct command *command = reply->command;
    struct errand *errand = errand_of(command);
    model_release(errand->model);
    errand->model = model_retain(reply->model);
    errand->mix = model_definition(errand->model, NAMES_MIX, command->subject);
    errand->profile.count = command->list.count;
    errand->job = (struct job){work, written};
    errand->holds++;
    control_run_job(errand->control, &errand->job);
}

/* Loading */

/* A reload may have come while it was being read. */
static bool still_applies(const struct errand *errand)
{
    const struct model *model = errand->control->model;
    for (uint32_t i = 0; i < errand->profile.count; i++) {
        const struct modulator_def *def =
            model_definition(model, NAMES_MODULATOR, errand->stages[i].control);
        if (!def || def->type != MODULATOR_CONTROL)
            return false;
    }
    return model_definition(model, NAMES_MIX, errand->mix->id) != NULL;
}

static void has_been_read(struct job *job)
{
    struct errand *errand = (struct errand *)job;
    if (errand->withdrawn) {
        let_go(errand);
        return;
    }
    if (errand->succeeded && !still_applies(errand)) {
        errand->succeeded = false;
        snprintf(errand->profile.fault, PROFILE_FAULT_BYTES,
                 "a reload removed the mix or one of its controls meanwhile");
    }
    struct request request = errand->request;
    request.frame = request.frame >= control_now(errand->control) ? request.frame : AT_ONCE;
    if (errand->succeeded)
        stages_queue(errand->control, request, errand->address, errand->mix->id, errand->stages,
                     errand->profile.count);
    else
        outbox_refuse(errand->control, request, ERROR_IO, errand->address, errand->profile.fault);
    let_go(errand);
}

static void start_reading(struct errand *errand)
{
    errand->deferred = false;
    errand->job = (struct job){work, has_been_read};
    control_run_job(errand->control, &errand->job);
}

bool errand_load(struct call *call)
{
    struct errand *errand = begin(call, false);
    if (errand && !errand->deferred)
        start_reading(errand);
    return errand != NULL;
}

/* A save goes with its command, but a load has none until it has been read. */
void errands_withdraw(const struct delivery *delivery)
{
    LIST_EACH(struct errand, errand, &delivery->control->errands.all, link)
        errand->withdrawn |= errand->delivery == delivery->serial;
}

void errands_resume(struct control *control)
{
    LIST_EACH(struct errand, errand, &control->errands.all, link) {
        if (errand->deferred && control->errands.saves == 0)
            start_reading(errand);
    }
}
