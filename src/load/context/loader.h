/* The context in which the sections of a project are compiled into a model. It belongs to the
 * thread that called load_project(). load/yaml/context.h says how readers handle failure. */
#pragma once

#include "load/context/options.h"
#include "load/context/symbols.h"
#include "load/files/record.h"

struct loader {
    const struct load_options *options;
    struct model *model;
    struct yaml_context *yaml;
    struct project_files *files;

    struct symbol_table tables[SYMBOL_TABLE_COUNT];
    struct array symbols;   /* Holds a struct symbol * for each serial. */
    struct symbol *current; /* The symbol whose body is being read. */
    bool incomplete;        /* Some file could not be read, so an unknown name may be no mistake. */

    const struct attenuation *default_attenuation;

    /* The remaining members belong to load/nodes/. */
    uint32_t node_count;
    struct array subtrees;   /* Holds a struct subtree for each node serial. */
    struct array clip_files; /* Holds a struct clip_file *, or NULL, for each id in NAMES_CLIP. */
    struct array clip_uses;
    struct array clips; /* The storage for the model's definitions of NAMES_CLIP. */
};

/* Allocates memory that lasts as long as the model. */
#define MODEL_NEW(loader, type, count) ARENA_NEW(&(loader)->model->arena, type, count)

/* Copies text into the model. */
static inline const char *loader_keep_text(struct loader *loader, const char *text)
{
    return arena_text(&loader->model->arena, text, strlen(text));
}

/* Returns the id of a name in the model, and adds the name if it is new. */
static inline uint32_t loader_intern(struct loader *loader, enum name_space space, const char *name)
{
    return names_intern(&loader->model->names[space], &loader->model->arena, name);
}
