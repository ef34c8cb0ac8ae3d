/* The manual's mixes, which other systems call snapshots. A mix is a set of stages, and each stage
 * moves one control while the mix is active. They have nothing to do with src/mix/. */
#pragma once

#include "engine/core/reports.h"
#include "engine/modulation/modulators.h"

struct stage {
    struct table_entry entry;
    struct list in_mix;
    struct stage_input input;
    const struct kind *kind;
    struct stage_def values;
    const struct stage_def *authored; /* This is NULL if a client made the stage. */
    bool is_removed; /* A removed stage stays, to release and perhaps to be used again. */
};

struct mix {
    const struct mix_def *def; /* This is NULL once a reload has removed the mix. */
    struct list stages;
    bool is_activated; /* A client or an action has activated it. */
    uint32_t holds;    /* This many plays keep it active besides. */
    double expires_at;
};

struct mix_table {
    struct mix *all; /* They are indexed by id. */
    uint32_t count;
    /* Only the mix that a group activated last can still be activated. An entry may be NULL. */
    struct mix **latest_in_group;
    uint32_t group_count;
    struct pool stage_pool;
    struct table stages;
};

struct mixes {
    const struct engine_clock *clock;
    struct budget *budget;
    struct reports *reports;
    struct modulators *modulators;

    struct mix_table *table;
    double next_expiry; /* No mix's duration ends before this frame. */
};

static inline bool mix_is_active(const struct mix *mix)
{
    return mix->is_activated || mix->holds > 0;
}

/* The first reports the change to the control side. The second is for a change that the control
 * side has asked for, and so reports only what that does to other mixes. */
void mix_set_active(struct mixes *mixes, struct mix *mix, bool active);
void mix_set_active_as_asked(struct mixes *mixes, struct mix *mix, bool active);

void mix_solo(struct mixes *mixes, struct mix *mix);
void mix_hold(struct mixes *mixes, struct mix *mix, bool held);
void mix_start_duration(struct mixes *mixes, struct mix *mix);

/* Deactivates the mixes whose durations are over. */
void mixes_expire(struct mixes *mixes);

/* Returns NULL if the mix has no stage for the control. */
struct stage *mix_find_stage(const struct mix_table *table, const struct mix *mix,
                             uint32_t control);

/* Returns a stage with the mix's own times, or NULL if there is no room. */
struct stage *mix_add_stage(struct mix_table *table, const struct modulator_table *modulators,
                            struct mix *mix, uint32_t control);

/* An active mix glides to the value, over the stage's attack if `seconds` is negative. */
void mix_set_stage(struct mixes *mixes, const struct mix *mix, struct stage *stage, float units,
                   double seconds);

/* Sets these stages and releases all others. Returns false, with nothing changed, if there is no
 * room. */
bool mix_replace_stages(struct mixes *mixes, struct mix *mix, const struct stage_def *stages,
                        uint32_t count);

/* The rest is in mixes_reload.c. */

/* This is not for the audio thread. It links the stages into the controls of `modulators`. */
struct mix_table *mix_table_create(struct arena *arena, const struct modulator_table *modulators);

void mixes_set_table(struct mixes *mixes, struct mix_table *table);

/* Call the first two before the table is replaced, and the third after. The first keeps a mix that
 * is about to return from displacing one of its group that was activated later. */
void mixes_deactivate_displaced_dormant(const struct mixes *mixes, const struct reload *reload);
void mixes_save_dormant(const struct mixes *mixes, const struct reload *reload);
void mixes_carry_over(struct mixes *mixes, const struct mix_table *previous,
                      const struct reload *reload);
