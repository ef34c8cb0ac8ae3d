/* What clients and actions have assigned to parameters and selectors, globally and in narrower
 * scopes, and the current value of each global parameter. */
#pragma once

#include "base/pool.h"
#include "base/table.h"
#include "engine/core/budget.h"
#include "engine/core/change_log.h"
#include "engine/core/clock.h"
#include "engine/core/reload.h"
#include "engine/variables/slew.h"

/* The assignments of one play or emitter, or the labels that actions have given one event. */
struct locals {
    struct local *first;
    struct pool *pool;
    uint32_t owner; /* No other living owner has the same number. */
};

struct local {
    struct table_entry entry;
    struct local *next;
    struct assignment assignment;
};

struct global {
    struct assignment assignment;
    struct slew slew;
    float offset; /* The parameter's modulators add this. */
    float value;  /* This is the slewed value with the offset, within the parameter's range. */
    bool is_moving;
    bool has_returned; /* The last reload brought the variable back as it had left. */
    uint32_t readers;  /* This many plays use the parameter. */
};

struct variables {
    const struct engine_clock *clock;
    struct change_log *changes;
    struct budget *budget;

    const struct model *model;
    struct global *globals; /* They are indexed by id. */
    bool needs_update;
    int64_t updated_at;

    struct table locals;
    struct pool on_emitters, on_plays;
};

/* The first three members must be set. `play_values` is the room for all plays' assignments. */
void variables_init(struct variables *variables, struct arena *arena, uint32_t play_values);

/* Brings the global values up to the current frame. */
void variables_update(struct variables *variables);

/* Has the next update look at every global. */
static inline void variables_invalidate(struct variables *variables)
{
    variables->needs_update = true;
}

/* A play adds 1 here for as long as it uses the parameter. */
static inline void global_count_reader(struct variables *variables, uint32_t id, int change)
{
    variables->globals[id].readers += change;
}

/* The offset counts from the next update on. */
static inline void global_set_offset(struct variables *variables, uint32_t id, float offset)
{
    variables->globals[id].offset = offset;
}

/* Returns the global assignment, for the caller to fill in. */
struct assignment *global_assign(struct variables *variables, uint32_t id);

/* Returns NULL if the variable has no assignment there. */
const struct assignment *local_find(const struct variables *variables, const struct locals *locals,
                                    uint32_t id);

/* Returns the assignment, for the caller to fill in, or NULL if there is no room for a new one. */
struct assignment *local_assign(struct variables *variables, struct locals *locals, uint32_t id);

void local_clear(struct variables *variables, struct locals *locals, uint32_t id);
void locals_clear_all(struct variables *variables, struct locals *locals);

/* The rest is in variables_reload.c. */

/* Makes the table of globals, at their initial values. This is not for the audio thread. */
struct global *globals_create(struct arena *arena, const struct model *model);

void variables_set_table(struct variables *variables, struct global *globals,
                         const struct model *model);

/* Call the first before the table is replaced, and the second after. */
void variables_save_dormant(const struct variables *variables, const struct reload *reload);
void variables_carry_over(struct variables *variables, const struct global *previous,
                          const struct reload *reload);

/* Keeps those of the assignments that still mean something after a reload. */
void locals_carry_over(struct variables *variables, struct locals *locals,
                       const struct reload *reload);

/* Returns whether the variable has the same type and labels in both models. */
bool variable_matches(uint32_t id, const struct model *from, const struct model *to);

/* Converts an assignment from one model to another. Returns false if it has no meaning there. */
bool assignment_convert(struct assignment *assignment, uint32_t id, const struct model *from,
                        const struct model *to);
