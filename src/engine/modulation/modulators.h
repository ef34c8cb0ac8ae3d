/* The live values of controls, patches and generators. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"
#include "engine/glide.h"
#include "model/modulation.h"
#include "model/variable.h"

struct engine;
struct play;

/* One of the things that set a control: a stage, or the clients. */
struct contribution {
    struct glide n;        /* neutral once it has released */
    struct glide presence; /* 0 to 1: how far it has displaced the kind's own default */
};

struct modulator {
    float n;
    bool absent; /* a generator that is stopped or bypassed, and so left out */
    bool holds;  /* a patch whose value differs from play to play */
    bool bypass;
    uint64_t gathered_in; /* the last gathering for a destination that counted it */
    struct generator *generator;

    /* A control's. */
    struct list stages;
    struct contribution client;
    float client_units; /* as it was set, else the kind's default */
};

struct modulation {
    struct modulator *modulators; /* by id */
    struct mix *mixes;            /* by id */
    struct pool stages;
    struct table stage_table;
    float *held_at_load; /* for what is not a play; NaN until it has been sampled */

    bool has_generators, reads_parameters, sways_parameters;
    bool touched;        /* a command has changed something since the last update */
    double moving_until; /* the end of the last glide */
    double next_expiry;  /* of a mix's duration */
    int64_t updated_at;
    /* The engine's stamps: of the last update, and when any n last changed. */
    uint64_t seen, changed;
    uint64_t gatherings;
    const struct mix *told; /* that a client is setting, so the control side knows of the change */
};

void reroutings_init(struct engine *engine);
void modulation_init(struct engine *engine);

/* Brings every n up to the present frame. */
void modulation_update(struct engine *engine);

/* As a play hears it, or with NULL as a bus does. Not for one that is absent. */
float patch_value(struct engine *engine, uint32_t id, struct play *play);

/* What a parameter's modulators add to it. */
float modulation_sway(struct engine *engine, const struct variable_def *def, struct play *play);

struct contribution contribution_resting(float n, bool present);
/* Straight in n. */
void contribution_glide(struct engine *engine, struct contribution *contribution, float n,
                        bool present, double seconds);
