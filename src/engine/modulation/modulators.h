/* The live values of controls and generators. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"
#include "engine/glide.h"
#include "model/modulation.h"

struct engine;

struct modulator {
    float n;
    uint64_t gathered_in; /* the last gathering for a destination that counted it */
    uint64_t seed;        /* a generator's */

    /* A control's. */
    struct list stages;
    struct glide client; /* in n; neutral if no client has set it */
    float client_units;  /* as it was set */
};

struct modulation {
    struct modulator *modulators; /* by id */
    struct mix *mixes;            /* by id */
    struct pool stages;
    struct table stage_table;

    bool has_generators;
    bool touched;        /* a command has changed something since the last update */
    double moving_until; /* the end of the last glide */
    int64_t updated_at;
    uint64_t changed; /* the engine's stamp when any n last changed */
    uint64_t gatherings;
};

void modulation_init(struct engine *engine);

/* Brings every n up to the present frame. */
void modulation_update(struct engine *engine);

/* Moves a client's value or a stage, straight in n. */
void modulation_glide(struct engine *engine, struct glide *glide, float n, double seconds);
