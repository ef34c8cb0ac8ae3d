/* Turns a project on disk into a model. It blocks, so it runs before the loop or on a worker. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "load/plugins.h"
#include "model/model.h"

struct load_options {
    const struct model *previous;  /* whose ids to keep, or NULL */
    const struct plugins *plugins; /* may be NULL; they must outlive the model */
    void *context;
    /* A mistake or a warning: one whole line, as `file:line:column: cause`, safe to print. */
    void (*report)(void *context, bool is_mistake, const char *line);
    /* Audio files decoded so far. May be NULL. Both are called on the caller's thread. */
    void (*progress)(void *context, size_t done, size_t total);
};

/* `path` is a project file or a folder. NULL if it has any mistake; all have been reported. */
struct model *load_project(const char *path, const struct load_options *options);
