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
    struct array symbols;          /* Holds a struct symbol * for each serial. */
    struct shared_array namesakes; /* Holds the first struct symbol for each id in NAMES_EVENT. */
    struct symbol *current;        /* The symbol whose body is being read. */
    bool incomplete; /* Some file could not be read, so an unknown name may be no mistake. */

    bool lacks_members; /* A family has a mistake, so an unknown event may be none. */
    const struct attenuation *default_attenuation;

    /* The load compiles only what a /define touches, on top of the previous model. Whatever it
     * cannot decide counts as a mistake, and the whole project is then compiled instead. */
    bool is_partial;

    /* The remaining members belong to load/nodes/. */
    struct loading loading;  /* These keys hold for the node that is being read. */
    struct array clip_files; /* Holds a struct named_file * for each audio file. */
    struct shared_array files_by_id;
    struct array clip_uses;
};

/* Allocates memory that lasts as long as the model. */
#define MODEL_NEW(loader, type, count) ARENA_NEW(&(loader)->model->storage->arena, type, count)

/* Copies text into the model. */
static inline const char *loader_keep_text(struct loader *loader, const char *text)
{
    return arena_text(&loader->model->storage->arena, text, strlen(text));
}

/* Returns the id of a name in the model, and adds the name if it is new. */
static inline uint32_t loader_intern(struct loader *loader, enum name_space space, const char *name)
{
    return names_intern(&loader->model->names[space], &loader->model->storage->arena, name);
}
