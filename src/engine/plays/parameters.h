/* The current value of each parameter for one play: the narrowest scope's assignment, after seek,
 * drift and modulation. A play pays only for the parameters that its event uses. */
#pragma once

#include "engine/variables/variables.h"
#include "model/event.h"

struct emitter;
struct play;
struct plays;

struct play_parameter {
    struct table_entry entry;
    struct play_parameter *next;
    const struct variable_def *def;
    struct slew slew;
    float
        value; /* For a selector that a parameter drives, this counts the ranges that have begun. */
    bool is_new; /* A reload has just added the parameter to a living play. */
};

struct play_parameters {
    struct play_parameter *first;
    bool has_built_ins;
    bool have_changed; /* A value has changed since the play was last refreshed. */
    bool are_moving;
    int64_t updated_at; /* This is on the play's clock. */
    uint64_t updated_stamp;
};

struct parameter_store {
    struct table table;
    struct pool pool;
};

void parameter_store_init(struct parameter_store *store, struct arena *arena, uint32_t plays,
                          uint32_t capacity);

/* Returns false if there is no room. Call play_parameters_free() either way. */
bool play_parameters_create(struct play *play);
void play_parameters_free(struct play *play);

/* The play has a new event. The store must have room for all of that event's parameters. */
void play_parameters_redefine(struct play *play, const struct model *before);

/* Brings the values up to the play's current frame. The second does so only if time has passed or
 * something has changed. */
void play_parameters_update(struct play *play);
void play_parameters_catch_up(struct play *play);

/* Takes every value afresh, even a held one. The play's own first actions need this. */
void play_parameters_restart(struct play *play);

/* Returns NULL if the play does not use the parameter. */
const struct play_parameter *play_parameter(const struct play *play, uint32_t id);

/* Returns the narrowest scope's assignment. The play and the emitter may each be NULL. */
const struct assignment *assignment_in_force(const struct variables *variables,
                                             const struct play *play, const struct emitter *emitter,
                                             uint32_t id);

/* Returns the label that a client, an action or the event gives a selector, or else NO_ID. This
 * leaves out the global label, and the one that a parameter would drive. */
uint32_t selector_local_label(const struct variables *variables, const struct play *play,
                              const struct emitter *emitter, uint32_t id);

/* Returns the label in force. The play and the emitter may each be NULL. */
uint32_t selector_label(const struct variables *variables, const struct play *play,
                        const struct emitter *emitter, const struct variable_def *def);

/* Returns the label that this value of the driving parameter gives, with no hysteresis. */
uint32_t selector_label_at(const struct variable_def *def, float value);

/* Returns the label that an action or the project gives all plays of the event, or NO_ID. */
uint32_t selector_event_label(const struct plays *plays, const struct event_def *event,
                              uint32_t id);
