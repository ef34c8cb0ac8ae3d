/* Parameters and selectors. They share one namespace, and the word "variable" means either. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/curve.h"

enum variable_type {
    VARIABLE_SELECTOR,
    VARIABLE_CONTINUOUS,
    VARIABLE_DISCRETE,
    VARIABLE_LABELED,
    /* The built-in parameters. */
    VARIABLE_DISTANCE,
    VARIABLE_DISTANCE_NORMALIZED,
    VARIABLE_DIRECTION,
    VARIABLE_ELEVATION,
    VARIABLE_CONE_ANGLE,
    VARIABLE_ORIENTATION,
    VARIABLE_SPEED_RELATIVE,
    VARIABLE_SPEED_ABSOLUTE,
    VARIABLE_APPROACH_SPEED,
};

/* For a rising and for a falling value. 0 is instant. */
struct up_down {
    float up, down;
};

/* A value that a curve takes from a parameter. */
struct automation {
    uint32_t parameter; /* NO_ID: there is none */
    struct curve curve;
};

/* What gives a selector its label when nothing else does, in place of a global one. */
struct driver {
    uint32_t parameter;  /* NO_ID: there is none */
    const float *starts; /* one for each label, rising; below the first there is no label */
    float hysteresis;
};

/* A modulator that adds depth x n to what is heard of a parameter. */
struct parameter_modulator {
    uint32_t modulator;
    float depth;
};

struct variable_def {
    uint32_t id;
    enum variable_type type;
    const uint32_t *labels; /* ids in NAMES_LABEL, of a selector or a labeled parameter */
    uint32_t label_count;
    uint32_t label; /* a selector's global label, or NO_ID */
    struct driver driver;

    /* The rest is for parameters. A labeled one's values are 0 to label_count - 1. */
    float min, max, initial;
    bool global;         /* it has no value on plays and emitters */
    struct up_down seek; /* units a second */
    struct up_down ease; /* seconds to close 95% of the gap; never together with `seek` */
    float velocity;      /* units a second */
    bool hold;
    bool read_only; /* also true for built-ins and followers */
    bool exposed;
    struct automation follows;
    const struct parameter_modulator *modulators;
    uint32_t modulator_count;
};

static inline bool variable_is_built_in(const struct variable_def *def)
{
    return def->type >= VARIABLE_DISTANCE;
}

/* The nearest value that the parameter can take. */
float variable_fit(const struct variable_def *def, float value);

/* The place of `label` among the variable's labels, or NO_ID. */
uint32_t variable_label_index(const struct variable_def *def, uint32_t label);
