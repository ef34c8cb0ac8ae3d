/* Writes live mixer values into the project's own files, by changing only their characters. It
 * blocks, so it runs on a worker. */
#pragma once

#include "base/arena.h"
#include "model/mixer_value.h"
#include "model/model.h"

enum { SAVE_FAULT_BYTES = 600 };

struct save {
    /* The caller gives these, at least one and none twice. The save sorts them by
     * mixer_value_compare(). */
    struct mixer_change *changes;
    uint32_t count;

    /* For each change, this has the cause of its refusal, or NULL if it is saved. */
    const char **refusals;
    char fault[SAVE_FAULT_BYTES]; /* This says why the save has failed as a whole. */
    struct arena arena;           /* The caller frees this, which holds the refusals. */
};

/* Edits the text from which the model was loaded, and replaces the files if they still have that
 * text. Returns a new reference to the project as it then is, or NULL if the save has failed. */
const struct model *project_save(const struct model *model, struct save *save);
