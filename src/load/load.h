/* Turns a project on disk into a model. It blocks, so it runs before the loop or on a worker. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "load/plugins.h"
#include "load/sources.h"
#include "model/model.h"

/* What a load makes of the model before it. All but the first take the project's files as that one
 * read them, whatever is on the disk now. */
enum load_mode {
    LOAD_FROM_DISK,      /* and keeps the definitions that clients have added */
    LOAD_DEFINITION,     /* adds `definition` to those */
    LOAD_NO_DEFINITIONS, /* drops them */
};

/* Of a load's mistakes, the gravest. */
enum load_fault { FAULT_MISTAKE, FAULT_LIMIT, FAULT_FORBIDDEN };

struct load_options {
    /* Whose ids, voice limits and unchanged clips to keep; or NULL. It may be in use meanwhile. */
    const struct model *previous;
    enum load_mode mode;
    const char *definition; /* YAML */
    enum load_fault *fault; /* written on failure; may be NULL */
    /* Gains the path of each file and folder whose change would matter, found or not; may be NULL.
     */
    struct sources *sources;
    const struct plugins *plugins; /* may be NULL; they must outlive the model */
    void *context;
    /* A mistake or a warning: one whole line, as `file:line:column: cause`, safe to print. */
    void (*report)(void *context, bool is_mistake, const char *line);
    /* Audio files decoded so far. May be NULL. Both are called on the caller's thread. */
    void (*progress)(void *context, size_t done, size_t total);
};

/* `path` is a project file or a folder. NULL if it has any mistake; all have been reported. */
struct model *load_project(const char *path, const struct load_options *options);
