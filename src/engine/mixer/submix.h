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
    struct understudy *edition; /* whose pool it is from */
    struct play *play;          /* NULL once that has ended */
    struct outlet outlet;
    struct input input;
    struct rack rack;
    struct ramp distance; /* comes after the effects, so that they sound the same from afar */
    uint32_t voices;
    bool sounding;
};

void submixes_init(struct understudy *edition);

/* The play's, which is made if need be. NULL if there is no room. */
struct submix *submix_of(struct play *play);
/* Leaves it, if it has one, to ring out alone. */
void submix_leave(struct play *play);
void submix_set_distance(struct submix *submix, float gain, uint32_t blocks);

void submixes_render(struct engine *engine);
