/* A play whose event has effects sums its voices here first. The submix lasts until they have all
 * died away and its effects have rung out, which may be after the play. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "engine/mixer/bus.h"

struct submix {
    struct list link;
    struct understudy *version; /* that its effects and its sends belong to */
    struct play *play;          /* NULL once that has ended */
    struct outlet outlet;
    struct input input;
    struct rack rack;
    struct ramp distance; /* comes after the effects, so that they sound the same from afar */
    uint32_t voices;
    bool sounding;
};

/* Versions share one for as long as their effects fit in it, so that a play can keep its own. */
struct submix_store {
    _Atomic uint32_t references;
    struct arena arena;
    struct pool pool;
};

/* Not for the audio thread. `before` may be NULL. */
void submixes_init(struct understudy *version, const struct understudy *before);
void submixes_free(struct understudy *version);

/* The play's, which is made if need be. NULL if there is no room. */
struct submix *submix_of(struct play *play);
/* Its play has taken a new definition, with the same types of effect and the same store. */
void submix_redefine(struct submix *submix);

/* Leaves it, if it has one, to ring out alone. */
void submix_leave(struct play *play);
void submix_set_distance(struct submix *submix, float gain, uint32_t blocks);

void submixes_render(struct engine *engine);
