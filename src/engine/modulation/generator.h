/* Runs a generator of any type, built in or from a plug-in. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/modulation.h"

struct engine;

struct generator {
    const struct generator_def *def;
    float settings[FOLEYD_MAX_SETTINGS];
    bool running;
    int64_t started_at, ran_until;
    uint32_t id, starts; /* with the engine's seed, these make its own */
    void *state;
};

/* For set-up. */
struct generator *generator_create(struct engine *engine, const struct modulator_def *def);

/* From its beginning. */
void generator_start(struct engine *engine, struct generator *generator);

/* The engine has a new seed. */
void generators_reseed(struct engine *engine);

/* Up to the present frame. Its n, or NaN if it is stopped or has no value. */
float generator_run(struct engine *engine, struct generator *generator);
