#include "control/project/reload_job.h"

#include <stdio.h>
#include <stdlib.h>

#include "load/files/record.h"
#include "model/banks.h"
#include "os/log.h"
#include "os/memory.h"

static void report(void *context, bool is_mistake, const char *line)
{
    struct reload_job *reload = context;
    if (is_mistake && reload->mistake_count++ == 0)
        snprintf(reload->first_mistake, sizeof reload->first_mistake, "%s", line);
    size_t used = strlen(reload->mistakes);
    if (reload->are_mistakes_cut)
        return;
    reload->are_mistakes_cut = used + strlen(line) + 2 + sizeof MISTAKES_CUT > MISTAKES_BYTES;
    if (reload->are_mistakes_cut) {
        memcpy(reload->mistakes + used, MISTAKES_CUT, sizeof MISTAKES_CUT);
        return;
    }
    snprintf(reload->mistakes + used, MISTAKES_BYTES - used, "%s\n", line);
    /* A client is told of its own mistakes, and the project's warnings have been logged before. */
    if (reload->type == RELOAD_FROM_DISK)
        log_info("%s", line);
}

static const struct model *unless_refused(struct reload_job *reload, const struct model *model,
                                          const struct bank_fault *fault)
{
    if (!model) {
        reload->fault = fault->bank == MAIN_PROJECT ? FAULT_LIMIT : FAULT_MISTAKE;
        report(reload, true, fault->text);
    }
    return model;
}

/* A reset goes back to the banks that the project loads, and any other job keeps `running`'s. */
static const struct model *with_banks(struct reload_job *reload, const struct model *model,
                                      const struct model *running)
{
    struct bank_fault fault;
    return unless_refused(
        reload, banks_inherit(model, reload->type == RELOAD_RESET ? NULL : running, &fault),
        &fault);
}

/* Takes over the reference to the model, which is NULL after a mistake. */
static void prepare(struct reload_job *reload, const struct model *model)
{
    if (!model)
        return;
    reload->version = project_versions_prepare(reload->versions, reload->previous, model,
                                               reload->type == RELOAD_RESET);
    model_release(model);
    if (!reload->version) {
        reload->fault = FAULT_LIMIT;
        report(reload, true, "the daemon is out of memory");
    }
}

static const struct model *load(struct reload_job *reload)
{
    static const enum load_mode modes[] = {[RELOAD_FROM_DISK] = LOAD_FROM_DISK,
                                           [RELOAD_DEFINITION] = LOAD_DEFINITION,
                                           [RELOAD_RESET] = LOAD_NO_DEFINITIONS};
    const struct model *previous = reload->previous->model;
    if (reload->type == RELOAD_RESET && !previous->has_definitions)
        return with_banks(reload, previous, NULL);
    struct load_options options = {
        .previous = previous,
        .mode = modes[reload->type],
        .definition = reload->definition,
        .fault = &reload->fault,
        .dependencies = &reload->sources,
        .plugins = previous->plugins,
        .context = reload,
        .report = report,
    };
    return load_project(previous->path, &options);
}

static const struct model *save(struct reload_job *reload)
{
    const struct model *model = project_save(reload->previous->model, reload->save);
    if (!model)
        report(reload, true, reload->save->fault);
    return model;
}

static void work(struct job *job)
{
    struct reload_job *reload = (struct reload_job *)job;
    prepare(reload, reload->type == RELOAD_SAVE ? save(reload) : load(reload));
    reload->has_same_texts =
        reload->version && reload->type == RELOAD_FROM_DISK &&
        records_have_same_contents(reload->previous->model->record, reload->version->model->record);
    if (reload->version)
        project_audio_await(&reload->versions->audio, reload->previous->model,
                            reload->version->model);
    else
        memory_give_back();
}

void reload_job_change_bank(struct reload_job *reload)
{
    bool loads = reload->type == RELOAD_LOAD_BANK;
    const struct model *model = reload->versions->latest->model;
    struct bank_fault fault;
    reload->previous = reload->versions->latest;
    if (loads && !model_definition(model, NAMES_BANK, reload->bank))
        report(reload, true, "a reload has taken the bank out of the project");
    else if (loads != model_has_loaded(model, reload->bank))
        prepare(reload, unless_refused(reload, banks_set_loaded(model, reload->bank, loads, &fault),
                                       &fault));
}

/* The old version goes last, so that its audio stays in memory. */
void reload_job_rebase(struct reload_job *reload)
{
    const struct model_version *previous = reload->previous;
    struct model_version *version = reload->version;
    if (!version || previous == reload->versions->latest)
        return;
    reload->previous = reload->versions->latest;
    reload->version = NULL;
    prepare(reload, with_banks(reload, version->model, reload->previous->model));
    project_versions_discard(reload->versions, previous, version);
}

static void done(struct job *job)
{
    ((struct reload_job *)job)->finished = true;
}

struct reload_job *reload_job_create(const struct project_versions *versions, enum reload_type type,
                                     const char *address, const char *definition)
{
    size_t size = strlen(definition) + 1;
    struct reload_job *reload = calloc(1, sizeof *reload + size);
    if (!reload)
        return NULL;
    reload->job = (struct job){work, done};
    reload->versions = versions;
    reload->type = type;
    snprintf(reload->address, sizeof reload->address, "%s", address);
    memcpy(reload->definition, definition, size);
    return reload;
}

void reload_job_free(struct reload_job *reload)
{
    if (reload->version)
        project_versions_discard(reload->versions, reload->previous, reload->version);
    arena_free(&reload->sources.arena);
    free(reload);
}
