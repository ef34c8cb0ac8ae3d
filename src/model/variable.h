/* Parameters and selectors. They share one namespace, and the word "variable" means either. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/names.h"
#include "model/curve.h"

enum variable_type {
    VARIABLE_SELECTOR,
    VARIABLE_CONTINUOUS,
    VARIABLE_DISCRETE,
    VARIABLE_LABELED,
    /* The remaining types are the built-in parameters. */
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

/* A setting that differs for a rising and a falling value. 0 means instant. */
struct up_down {
    float up, down;
};

/* A value that a curve takes from a parameter. */
struct automation {
    uint32_t parameter; /* NO_ID means that there is no automation. */
    struct curve curve;
};

/* A driver derives a selector's label from a parameter, and stands in for a global label. */
struct driver {
    uint32_t parameter; /* NO_ID means that there is no driver. */
    /* Each label has a start, in rising order. No label applies below the first. */
    const float *starts;
    float hysteresis;
};

/* A modulator that adds depth * n to a parameter's effective value. */
struct parameter_modulator {
    uint32_t modulator;
    float depth;
};

/* The labels whose files are worth reading ahead of their use: the global one, and any that a play
 * has taken since that last changed. Unlike the rest of a model, the engine writes this and the
 * streamer reads it. An index of `label_count` stands for no label. */
struct labels_in_use {
    _Atomic bool matters; /* Some clip's path names the variable. */
    _Atomic uint32_t global;
    _Atomic bool has[];
};

struct variable_def {
    uint32_t id;
    enum variable_type type;
    /* The ids in NAMES_LABEL of a selector's or a labeled parameter's labels. */
    const uint32_t *labels;
    uint32_t label_count;
    uint32_t label;    /* A selector's global label, or NO_ID. */
    uint32_t fallback; /* The label that a path tries when it has no file for another, or NO_ID. */
    struct labels_in_use *in_use; /* This is NULL if the variable has no labels. */
    struct driver driver;

    /* The remaining members are for parameters. A labeled one runs from 0 to label_count - 1. */
    float min, max, initial;
    bool global;         /* A global parameter has no value on plays and emitters. */
    struct up_down seek; /* The seek speed is in units per second. */
    /* The seconds to close 95% of the gap. It is never set together with `seek`. */
    struct up_down ease;
    float velocity; /* The velocity is in units per second. */
    bool hold;
    bool read_only; /* Built-in parameters and followers are always read-only. */
    bool exposed;
    struct automation follows;
    const struct parameter_modulator *modulators;
    uint32_t modulator_count;
};

static inline bool variable_is_built_in(const struct variable_def *def)
{
    return def->type >= VARIABLE_DISTANCE;
}

/* Returns the nearest value that the parameter can take. */
float variable_fit(const struct variable_def *def, float value);

/* Returns the index of `label` among the variable's labels, or NO_ID. */
uint32_t variable_label_index(const struct variable_def *def, uint32_t label);

/* Does the same, but returns `label_count` for any other label, or for none. */
static inline uint32_t variable_label_index_or_none(const struct variable_def *def, uint32_t label)
{
    uint32_t index = variable_label_index(def, label);
    return index == NO_ID ? def->label_count : index;
}
