#include "control/revision.h"

#include <stdio.h>
#include <stdlib.h>

#include "os/log.h"
#include "os/memory.h"

static void report(void *context, bool is_mistake, const char *line)
{
    struct revision *revision = context;
    if (is_mistake && revision->mistake_count++ == 0)
        snprintf(revision->first_mistake, sizeof revision->first_mistake, "%s", line);
    size_t used = strlen(revision->mistakes);
    if (used + strlen(line) + 2 > MISTAKES_BYTES)
        return;
    snprintf(revision->mistakes + used, MISTAKES_BYTES - used, "%s\n", line);
    /* A client is told of its own mistakes, and the project's warnings have been logged before. */
    if (revision->type == REVISE_FROM_DISK)
        log_info("%s", line);
}

static const struct model *load(struct revision *revision)
{
    static const enum load_mode modes[] = {[REVISE_FROM_DISK] = LOAD_FROM_DISK,
                                           [REVISE_DEFINITION] = LOAD_DEFINITION,
                                           [REVISE_RESET] = LOAD_NO_DEFINITIONS};
    const struct model *previous = revision->previous->model;
    if (revision->type == REVISE_RESET && !previous->has_definitions)
        return model_retain(previous);
    struct load_options options = {
        .previous = previous,
        .mode = modes[revision->type],
        .definition = revision->definition,
        .fault = &revision->fault,
        .sources = &revision->sources,
        .plugins = previous->plugins,
        .context = revision,
        .report = report,
    };
    return load_project(previous->path, &options);
}

static void work(struct job *job)
{
    struct revision *revision = (struct revision *)job;
    const struct model *model = load(revision);
    if (!model) {
        memory_give_back();
        return;
    }
    revision->version = revision->previous->prepare_successor(revision->previous, model);
    model_release(model);
    if (!revision->version) {
        revision->fault = FAULT_LIMIT;
        report(revision, true, "the daemon is out of memory");
    }
}

static void done(struct job *job)
{
    ((struct revision *)job)->finished = true;
}

struct revision *revision_create(enum revision_type type, const char *address,
                                 const char *definition)
{
    size_t size = strlen(definition) + 1;
    struct revision *revision = calloc(1, sizeof *revision + size);
    if (!revision)
        return NULL;
    revision->job = (struct job){work, done};
    revision->type = type;
    snprintf(revision->address, sizeof revision->address, "%s", address);
    memcpy(revision->definition, definition, size);
    return revision;
}

void revision_free(struct revision *revision)
{
    if (revision->version)
        revision->version->free(revision->version);
    arena_free(&revision->sources.arena);
    free(revision);
}
