#include "control/project/reload_job.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/log.h"
#include "os/memory.h"

static void report(void *context, bool is_mistake, const char *line)
{
    struct reload_job *reload = context;
    if (is_mistake && reload->mistake_count++ == 0)
        snprintf(reload->first_mistake, sizeof reload->first_mistake, "%s", line);
    size_t used = strlen(reload->mistakes);
    if (used + strlen(line) + 2 > MISTAKES_BYTES)
        return;
    snprintf(reload->mistakes + used, MISTAKES_BYTES - used, "%s\n", line);
    /* A client is told of its own mistakes, and the project's warnings have been logged before. */
    if (reload->type == RELOAD_FROM_DISK)
        log_info("%s", line);
}

static const struct model *load(struct reload_job *reload)
{
    static const enum load_mode modes[] = {[RELOAD_FROM_DISK] = LOAD_FROM_DISK,
                                           [RELOAD_DEFINITION] = LOAD_DEFINITION,
                                           [RELOAD_RESET] = LOAD_NO_DEFINITIONS};
    const struct model *previous = reload->previous->model;
    if (reload->type == RELOAD_RESET && !previous->has_definitions)
        return model_retain(previous);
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

static void work(struct job *job)
{
    struct reload_job *reload = (struct reload_job *)job;
    const struct model *model = load(reload);
    if (!model) {
        memory_give_back();
        return;
    }
    reload->version = reload->previous->prepare_successor(reload->previous, model);
    model_release(model);
    if (!reload->version) {
        reload->fault = FAULT_LIMIT;
        report(reload, true, "the daemon is out of memory");
    }
}

static void done(struct job *job)
{
    ((struct reload_job *)job)->finished = true;
}

struct reload_job *reload_job_create(enum reload_type type, const char *address,
                                     const char *definition)
{
    size_t size = strlen(definition) + 1;
    struct reload_job *reload = calloc(1, sizeof *reload + size);
    if (!reload)
        return NULL;
    reload->job = (struct job){work, done};
    reload->type = type;
    snprintf(reload->address, sizeof reload->address, "%s", address);
    memcpy(reload->definition, definition, size);
    return reload;
}

void reload_job_free(struct reload_job *reload)
{
    if (reload->version)
        reload->version->free(reload->version);
    arena_free(&reload->sources.arena);
    free(reload);
}
