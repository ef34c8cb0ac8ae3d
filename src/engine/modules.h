/* The engine is these modules, from the lowest up. Each is given only those below it that it needs.
 * Only engine.c and the tests include this file. */
#pragma once

#include "engine/batches.h"
#include "engine/engine.h"

struct engine {
    struct arena arena;
    struct world world;
    struct plays plays;
    struct nodes nodes;
    struct updater updater;
    struct versions versions;
    struct batches batches;
};
