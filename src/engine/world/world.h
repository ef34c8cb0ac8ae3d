/* The world is everything that plays share, and none of it knows about plays: the clock, variables,
 * modulation, buses, faders, space and the mixer. This file wires those modules together. */
#pragma once

#include "engine/buses/buses.h"
#include "engine/faders/event_faders.h"
#include "engine/modulation/mixes.h"
#include "engine/space/space.h"
#include "link/link.h"
#include "mix/panning/speakers.h"

struct world {
    struct engine_clock clock;
    struct budget budget;
    struct change_log changes;
    struct reports reports;
    struct link *link;
    const struct model *model; /* This is the latest. */

    struct variables variables;
    struct modulators modulators;
    struct mixes mixes;
    struct pool client_routings;
    struct buses buses;
    struct event_faders faders;
    struct space space;
    struct speaker_panner speakers;
    struct mixer mixer;
};

/* How much room the pools have. Only the part that is used takes memory. */
struct capacities {
    uint32_t plays;
    uint32_t play_values; /* All plays together may have this many parameters, or assignments. */
    uint32_t voices;      /* This includes voices that are fading out. */
};

struct capacities capacities_for(const struct settings *settings);

/* These two are not for the audio thread. The world must be all zeroes, and the arena must have
 * `on_exhaustion` set. Returns false if other memory runs out. Free the world either way. */
bool world_init(struct world *world, struct arena *arena, const struct model *model,
                struct link *link, const struct kernels *kernels, uint64_t seed);
void world_free(struct world *world);

/* Takes the model's settings. Each module is given its own table separately. */
void world_set_model(struct world *world, const struct model *model);

/* Brings global parameters and modulators up to the current frame. Queries use this alone, since
 * updating the buses starts their ramps, and so would change the sound. */
static inline void world_update_values(struct world *world)
{
    variables_update(&world->variables);
    modulators_update(&world->modulators);
}

/* Brings global parameters, modulators and buses up to the current frame. It costs little if
 * nothing has changed, so call it before reading any of them. */
static inline void world_update(struct world *world)
{
    world_update_values(world);
    buses_update(&world->buses);
}

/* Notes a change of everything that plays read, and updates it all. */
void world_invalidate(struct world *world);
