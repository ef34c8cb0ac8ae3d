#include "load/variables/labels_in_use.h"

#include <math.h>

/* Only the engine works out a label that follows a parameter, so until then any may be needed. */
static void take_initial_label(const struct variable_def *def)
{
    bool is_derived = def->driver.parameter != NO_ID || def->follows.parameter != NO_ID;
    uint32_t index = def->type == VARIABLE_LABELED ? (uint32_t)fmaxf(def->initial, 0)
                                                   : variable_label_index_or_none(def, def->label);
    atomic_init(&def->in_use->global, is_derived ? NO_ID : index);
    for (uint32_t i = 0; i <= def->label_count; i++)
        atomic_init(&def->in_use->has[i], is_derived || i == index);
}

/* A reload keeps the labels that clients have chosen, and so must not read another language. */
static void take_running_labels(const struct variable_def *def, const struct variable_def *old)
{
    uint32_t global = atomic_load(&old->in_use->global);
    atomic_init(&def->in_use->global, NO_ID);
    for (uint32_t i = 0; i <= def->label_count; i++) {
        uint32_t was =
            i < def->label_count ? variable_label_index(old, def->labels[i]) : old->label_count;
        atomic_init(&def->in_use->has[i], was != NO_ID && atomic_load(&old->in_use->has[was]));
        if (was == global && was != NO_ID)
            atomic_init(&def->in_use->global, i);
    }
}

void labels_in_use_create(struct loader *loader)
{
    const struct symbol_table *variables = &loader->tables[TABLE_VARIABLES];
    const struct model *previous = loader->options->previous;
    for (uint32_t i = 0; i < variables->names.count; i++) {
        const struct symbol *variable = symbol_at(variables, i);
        struct variable_def *def = variable->definition;
        if (def->label_count == 0)
            continue;
        def->in_use =
            arena_alloc(&loader->model->storage->arena, 1,
                        sizeof *def->in_use + (def->label_count + 1) * sizeof *def->in_use->has);
        const struct variable_def *old =
            previous ? model_definition(previous, NAMES_VARIABLE, def->id) : NULL;
        if (old && old->in_use && atomic_load(&old->in_use->matters))
            take_running_labels(def, old);
        else if (!variable->faulty)
            take_initial_label(def);
    }
}

void labels_in_use_add(const struct variable_def *def, uint32_t label)
{
    if (label != NO_ID)
        atomic_store(&def->in_use->has[variable_label_index(def, label)], true);
}
