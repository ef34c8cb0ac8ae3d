/* How a parameter's heard value moves: it glides or seeks to what was set, and then drifts. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "engine/glide.h"
#include "model/variable.h"

/* What one scope holds for one variable. */
struct setting {
    struct glide glide; /* a parameter's value */
    bool timed;         /* it was given seconds to glide, even 0, in place of any seek */
    uint32_t label;     /* a selector's */
    uint64_t stamp;     /* new with every set, even of the same value */
};

enum motion { MOTION_DRIFT, MOTION_SEEK, MOTION_GLIDE };

struct mover {
    double value; /* not yet rounded, if the parameter is discrete */
    float target;
    enum motion motion;
    double glide_left; /* seconds */
    uint64_t stamp;    /* of the setting that it is heading for */
};

/* Lets time pass. */
void mover_advance(struct mover *mover, const struct variable_def *def, double seconds);

/* Heads for a value, by the parameter's seek or, with `at_once`, without. */
void mover_seek(struct mover *mover, const struct variable_def *def, float target, bool at_once);

/* Heads for a setting, if that is news. `now` is in frames, on the setting's own clock. */
void mover_obey(struct mover *mover, const struct variable_def *def, const struct setting *setting,
                double now, uint32_t rate, bool at_once);

bool mover_is_moving(const struct mover *mover, const struct variable_def *def);
