/* Control bus mixes: sets of stages, each of which pulls one control while its mix is active. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/table.h"
#include "engine/glide.h"
#include "model/modulation.h"

struct engine;

struct stage {
    struct table_entry entry;
    struct list on_mix, on_control;
    const struct kind *kind;
    float units; /* its value, as it was set or authored */
    float attack, release;
    struct glide heard; /* in n; neutral once it has released */
};

struct mix {
    const struct mix_def *def;
    struct list stages;
    bool active;
};

void mixes_init(struct engine *engine);
void mix_set_active(struct engine *engine, struct mix *mix, bool active);

/* NULL if the mix has no stage for the control, or no room for one. */
struct stage *mix_find_stage(const struct engine *engine, const struct mix *mix, uint32_t control);
struct stage *mix_add_stage(struct engine *engine, struct mix *mix, uint32_t control);

/* An active mix glides there, over the stage's attack if `seconds` is negative. */
void mix_set_stage(struct engine *engine, const struct mix *mix, struct stage *stage, float units,
                   double seconds);
