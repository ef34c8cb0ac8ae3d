/* Loads a project with edited texts in place of some of its files, and finds any mistake or warning
 * that the edits have added. */
#pragma once

#include "load/files/record.h"
#include "model/model.h"

enum { EDITED_FAULT_BYTES = 600, WARNING_HASHES = 4096 };

/* The caller gives `model`, and zeroes for the rest. One struct serves any number of loads. */
struct edited_load {
    const struct model *model;
    char fault[EDITED_FAULT_BYTES]; /* This says why the latest load has been refused. */

    bool has_mistake, knows_old_warnings;
    size_t warning_count, old_warning_count;
    bool is_old_warning[WARNING_HASHES]; /* The flags are by a hash of the cause. */
};

/* Each id in `paths` has one of the texts. Returns a new model, or NULL with a `fault`. */
const struct model *edited_load_run(struct edited_load *load, const struct names *paths,
                                    const struct recorded_bytes *texts);
