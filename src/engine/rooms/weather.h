/* Environmental plays. All of them head for one outlook, each from where it has got to. */
#pragma once

#include "acoustics/environmental.h"
#include "base/list.h"
#include "base/pool.h"
#include "engine/rooms/dimming.h"
#include "engine/space/placement.h"

struct engine;
struct play;

/* An opening, as a play is hearing it. */
struct inlet {
    uint32_t portal;
    struct vec3 place, side;
    float share, narrowing;
};

struct exposure {
    struct list link;
    struct play *play;
    float loss; /* dB */
    struct dimming dimming;
    int64_t looked_at;
    bool settled;
    uint32_t count;
    struct inlet inlets[MAX_OPENINGS];
    struct sides sides;
};

struct weather {
    struct pool pool;
    struct list exposures;
};

void weather_init(struct engine *engine);
/* Harmless on a play that is not environmental. */
void weather_drop(struct play *play);
/* Has every environmental play look again. */
void weather_rouse(struct engine *engine);

/* outlook.c. What the lowest-numbered listener should hear now. There must be one. */
const struct environmental_mix *weather_outlook(struct engine *engine);

struct placement weather_placement(struct play *play);
