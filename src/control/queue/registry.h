/* The registry has every name that a message can use: the project's, and those that clients have
 * given to plays and emitters. */
#pragma once

#include "control/queue/handles.h"
#include "model/model.h"

struct registry {
    const struct model *model; /* The latest model also has the names of all before it. */
    struct handles plays, emitters;
};
