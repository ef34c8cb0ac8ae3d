/* What clients have set parameters and selectors to: globally, on emitters and on plays. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/pool.h"
#include "base/table.h"
#include "engine/mover.h"

struct engine;
struct model;

/* The settings of one play or emitter, or the labels that actions gave to one event. */
struct locals {
    struct local *first;
    struct pool *pool;
    uint32_t owner; /* tells it from all others that exist */
};

struct global {
    struct setting setting;
    struct mover mover;
    float heard;
    bool moving;
    bool has_returned; /* The last reload has brought it back as it left. */
    uint32_t readers;  /* plays that use the parameter */
};

struct variables {
    struct global *globals; /* by id */
    bool restless;          /* some global value has been set, or is moving */
    int64_t updated_at;
    /* The engine's stamps: when any that a play can read last changed, and when any heard one did.
     */
    uint64_t changed, heard_changed;

    struct table locals;
    struct pool on_emitters, on_plays;
    struct table heard;
    struct pool heard_pool;
};

void variables_init(struct engine *engine);
void globals_init(struct engine *engine);

/* Brings the heard global values up to the present frame. */
void globals_update(struct engine *engine);

/* What is heard of a parameter globally, with its modulators as they now are. */
float global_value(struct engine *engine, const struct variable_def *def);

/* A global setting, about to be changed. */
struct setting *global_change(struct engine *engine, uint32_t id);

/* NULL if the variable is not set there. */
const struct setting *local_find(const struct engine *engine, const struct locals *locals,
                                 uint32_t id);

/* A setting, about to be changed. NULL if it is new and there is no room. */
struct setting *local_change(struct engine *engine, struct locals *locals, uint32_t id);

void local_clear(struct engine *engine, struct locals *locals, uint32_t id);
void locals_clear_all(struct engine *engine, struct locals *locals);

/* After a reload: keeps those that still mean something. */
void locals_revise(struct engine *engine, struct locals *locals, const struct model *before);
