/* Finds where one mixer value stands in the project's text, and writes its live number there. */
#pragma once

#include "load/project/symbol_index.h"
#include "load/saving/mixer_values.h"
#include "load/saving/source_tree.h"

struct value_edit {
    const struct mixer_change *change;
    const struct indexed_symbol *symbol; /* The symbol's file has the value's place. */

    /* value_edit_apply() writes the rest. */
    float written;                        /* The project will have this number. */
    const struct source_node *scalars[2]; /* These have been written, unless they are NULL. */
};

/* Each of these returns NULL, or why the value cannot be saved. */

/* Finds the symbol of the edit's change. */
const char *value_edit_locate(struct value_edit *edit, const struct model *model);

/* The tree is that of the symbol's file. After a refusal it may have been changed in part. */
const char *value_edit_apply(struct value_edit *edit, const struct model *model,
                             struct source_tree *tree);
