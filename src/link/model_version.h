/* One version of the project: a model, with all that the engine needs to play it. A reload makes
 * the next off the audio thread, and a command installs it. The one before lasts until the engine
 * has reported that nothing sounds by it any more. */
#pragma once

#include "base/list.h"
#include "model/model.h"

/* Past this many, the plays of the oldest are stopped. */
enum { MAX_OLD_VERSIONS = 8 };

struct model_version {
    const struct model *model;

    /* Both are for any thread but the audio thread. A successor shares its model, which keeps this
     * one's ids, and may only be installed straight after this one. NULL if memory runs out. */
    struct model_version *(*prepare_successor)(const struct model_version *version,
                                               const struct model *model);
    void (*free)(struct model_version *version);

    struct list link; /* the control side's */
};
