/* Parameters and labels as one play hears them: through its scopes, after seek and drift. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/table.h"
#include "engine/mover.h"
#include "model/event.h"

struct emitter;
struct engine;
struct model;
struct node;
struct play;

/* A play has one for each parameter that its event uses, and pays for no others. */
struct heard {
    struct table_entry entry;
    struct heard *next;
    const struct parameter_use *use;
    struct mover mover;
    float value; /* for a driven selector, how many of its ranges have begun */
    bool is_new; /* to a living play, after a reload */
};

/* False if there is no room. Either way, heard_free() undoes it. */
bool heard_init(struct play *play);
void heard_free(struct play *play);

/* For a play whose event has been redefined. There must be room for all of the new one's. */
void heard_renew(struct play *play, const struct model *before);

/* Brings the values up to the play's present frame. */
void heard_update(struct play *play);

/* The same, but only if time has passed or something has been set. */
void heard_catch_up(struct play *play);
/* Takes all values anew, held ones too, as the play's own first actions have left them. */
void heard_restart(struct play *play);

/* NULL if the play does not use the parameter. */
const struct heard *heard_find(const struct play *play, uint32_t parameter);

/* The narrowest scope's: the play's own, its emitter's or the global one. */
const struct setting *heard_setting(const struct play *play, uint32_t variable);

/* The label that holds for a play, or for an emitter or globally if there is no play. */
uint32_t heard_selector(const struct engine *engine, const struct play *play,
                        const struct emitter *emitter, const struct variable_def *def);

/* These are as a node reads them, under any `set` of the references above it. */
float heard_value(const struct node *node, uint32_t parameter);
uint32_t heard_label(const struct node *node, uint32_t variable);
bool heard_conditions_hold(const struct node *node, const struct conditions *conditions);
