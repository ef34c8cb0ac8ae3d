/* Runs a generator of any type, whether built in or from a plug-in. */
#pragma once

#include "base/arena.h"
#include "engine/core/clock.h"
#include "model/modulation.h"

struct generator {
    const struct generator_def *def;
    float settings[FOLEYD_MAX_SETTINGS];
    bool is_running;
    int64_t started_at, ran_until;
    uint32_t id, starts; /* These two and the engine's seed make the generator's own seed. */
    void *state;
};

/* This is not for the audio thread. */
struct generator *generator_create(struct arena *arena, const struct modulator_def *def);

/* Starts the generator from its beginning. */
void generator_start(struct generator *generator, int64_t now);

/* Runs up to the current frame. `peak` is that of the bus that it follows, if any. Returns its n,
 * or NaN if it is stopped or has no value. */
float generator_run(struct generator *generator, const struct engine_clock *clock, uint64_t seed,
                    float peak);
