/* The live values of controls, patches and generators. Each modulator has a normalised value, n,
 * from 0 to 1. */
#pragma once

#include "engine/modulation/generator.h"
#include "engine/variables/variables.h"
#include "mix/mixer.h"

/* One of the things that set a control: the clients together, or one stage of a mix. */
struct contribution {
    struct glide n;        /* This returns to the kind's neutral value on release. */
    struct glide presence; /* From 0 to 1, this says how far it has displaced the kind's default. */
};

/* A stage's entry in its control's list. */
struct stage_input {
    struct list link;
    struct contribution contribution;
};

struct modulator {
    float n;
    bool is_absent;   /* It is a generator that is stopped or bypassed, or it has been removed. */
    bool is_per_play; /* It is a patch that holds a sample for each play. */
    bool bypass;
    uint64_t last_sum; /* This is the latest modulation sum that has counted the modulator. */
    struct generator *generator;

    /* The rest is for controls. */
    struct list stages;
    struct contribution client;
    float client_units; /* This is the value as it was set, or else the kind's default. */
};

struct modulator_table {
    const struct model *model;
    struct modulator *all; /* They are indexed by id. */
    float *held_at_load;   /* Buses and globals use these samples. Each is NaN until it is taken. */
    bool has_generators, reads_parameters, moves_parameters;
};

struct modulators {
    const struct engine_clock *clock;
    struct change_log *changes;
    struct budget *budget;
    struct variables *variables;
    const struct mixer *mixer; /* Envelope followers read its buses' peaks. */

    struct modulator_table table;
    uint64_t seed;
    bool needs_update;
    double moving_until; /* The last glide ends at this frame. */
    int64_t updated_at;
    uint64_t updated_stamp;
    uint64_t sums; /* This many modulation sums have been begun. */
};

/* A play keeps the samples of patches' held inputs among its own assignments. */
struct patch_samples {
    struct locals *locals;
    bool is_holding; /* Samples are kept only once the play has started. */
};

/* Brings every n up to the current frame, and then the global parameters that they move. */
void modulators_update(struct modulators *modulators);

/* Has the next update work out every n. Call it after changing a modulator. */
static inline void modulators_invalidate(struct modulators *modulators)
{
    modulators->needs_update = true;
}

/* Returns n as the play with these samples has it. With NULL, it is n as a bus has it. */
float modulator_value(struct modulators *modulators, uint32_t id, struct patch_samples *samples);

/* Returns what a parameter's modulators add to it. */
float parameter_offset(struct modulators *modulators, const struct variable_def *def,
                       struct patch_samples *samples);

/* Gives each global parameter its offset. */
void modulators_offset_globals(struct modulators *modulators);

void modulators_reseed(struct modulators *modulators, uint64_t seed);
void modulators_start_generator(struct modulators *modulators, uint32_t id);

static inline struct contribution contribution_resting(float n, bool is_present)
{
    return (struct contribution){glide_resting(n), glide_resting(is_present)};
}

/* Glides in a straight line in n. */
void contribution_glide(struct modulators *modulators, struct contribution *contribution, float n,
                        bool is_present, double seconds);

/* The rest is in modulators_reload.c. */

/* This is not for the audio thread. */
struct modulator_table modulator_table_create(struct arena *arena, const struct model *model);

void modulators_set_table(struct modulators *modulators, const struct modulator_table *table);

/* Call the first before the table is replaced, and the second after. */
void modulators_save_dormant(const struct modulators *modulators, const struct reload *reload);
void modulators_carry_over(struct modulators *modulators, const struct modulator_table *previous,
                           const struct reload *reload);

/* Returns whether a value that was meant for the modulator in one model suits it in the other. */
bool modulator_matches(uint32_t id, const struct model *from, const struct model *to);

/* The signature changes with the modulator's type or range. */
uint64_t modulator_signature(const struct modulator_def *def);

/* If a kind's range has been edited, this keeps what was set at the same value in units. */
struct contribution contribution_rescaled(struct contribution contribution, const struct kind *from,
                                          const struct kind *to);
