/* Live values whose names a reload has taken out of the project. Each comes back with its name,
 * unless the project's own value for it has changed meanwhile. */
#pragma once

#include "base/list.h"
#include "base/pool.h"

struct engine;
struct understudy;

struct dormant_values {
    struct pool pool;
    struct list all; /* oldest first */
};

void dormant_init(struct engine *engine);

/* Call it before the tables are replaced by those of `next`. If that takes any name away, it notes
 * the values that differ from the project's. */
void dormant_save(struct engine *engine, const struct understudy *next);

/* Call it once the tables are replaced, before anything is inherited. It puts back the values whose
 * names have returned, and keeps only those whose names are missing. */
void dormant_restore(struct engine *engine);

void dormant_forget(struct engine *engine);
