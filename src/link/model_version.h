/* A version of the project is a model with all the tables that the engine needs to play it. A
 * reload makes the next version off the audio thread, and a command installs it. The version before
 * lasts until the engine reports that nothing uses it any more. */
#pragma once

#include "base/list.h"
#include "model/model.h"

/* If plays have stayed behind on more old versions than this, the plays of the oldest are stopped.
 */
enum { MAX_OLD_VERSIONS = 8 };

struct model_version {
    const struct model *model;

    /* Neither is for the audio thread. A successor takes a reference to `model`, which must keep
     * this version's ids. It may only be installed straight after this version, and is NULL if
     * memory runs out. One that is for a reset has every value as the model gives it. */
    struct model_version *(*prepare_successor)(const struct model_version *version,
                                               const struct model *model, bool is_reset);
    void (*free)(struct model_version *version);

    struct list link; /* This link belongs to the control side. */
};
