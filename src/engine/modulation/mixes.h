/* Control bus mixes: sets of stages, each of which pulls one control while its mix is active. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/table.h"
#include "engine/modulation/modulators.h"

struct stage {
    struct table_entry entry;
    struct list on_mix, on_control;
    const struct kind *kind;
    struct stage_def values;
    const struct stage_def *authored; /* or NULL */
    bool removed; /* by a reset or a profile; it stays to release, and to be used again */
    struct contribution heard;
};

struct mix {
    const struct mix_def *def; /* NULL if a reload has removed it, though old plays may hold it */
    struct list stages;
    bool activated; /* by a client or an action */
    uint32_t holds; /* by plays, which count apart */
    double expires_at;
};

static inline bool mix_is_active(const struct mix *mix)
{
    return mix->activated || mix->holds > 0;
}

void mixes_init(struct engine *engine);
/* Deactivates those whose duration is over. */
void mixes_expire(struct engine *engine);

void mix_start_duration(struct engine *engine, struct mix *mix);
void mix_set_active(struct engine *engine, struct mix *mix, bool active);
/* The others of its group. */
void mix_deactivate_rivals(struct engine *engine, const struct mix *mix);
void mix_solo(struct engine *engine, struct mix *mix);
void mix_hold(struct engine *engine, struct mix *mix, bool held);

/* NULL if the mix has no stage for the control, or no room for one. */
struct stage *mix_find_stage(const struct engine *engine, const struct mix *mix, uint32_t control);
struct stage *mix_add_stage(struct engine *engine, struct mix *mix, uint32_t control);

/* An active mix glides there, over the stage's attack if `seconds` is negative. */
void mix_set_stage(struct engine *engine, const struct mix *mix, struct stage *stage, float units,
                   double seconds);

/* Releases all its other stages. False, with nothing changed, if there is no room. */
bool mix_replace_stages(struct engine *engine, struct mix *mix, const struct stage_def *stages,
                        uint32_t count);
