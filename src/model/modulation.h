/* Modulators, which carry a normalised value n in 0...1, and the mixes that move them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/curve.h"
#include "model/kind.h"

/* What a node, a play or a bus can change about a sound. Modulators reach all but pan. */
enum property {
    PROPERTY_VOLUME,
    PROPERTY_PITCH,
    PROPERTY_LOWPASS,
    PROPERTY_HIGHPASS,
    PROPERTY_PAN,
    PROPERTY_COUNT,
    MODULATED_COUNT = PROPERTY_PAN,
};

/* One for each modulated property. */
extern const struct kind built_in_kinds[MODULATED_COUNT];

/* What a node or a bus does to the modulators that it inherits for one property. */
struct routing {
    const uint32_t *modulators; /* ids, none twice */
    uint32_t count;
    bool replaces; /* they stand in place of the inherited ones, not beside them */
};

enum modulator_type { MODULATOR_CONTROL, MODULATOR_PATCH, MODULATOR_GENERATOR };

struct control_def {
    uint32_t address;           /* in NAMES_ADDRESS */
    const uint32_t *generators; /* modulator ids */
    uint32_t generator_count;
};

enum patch_shape {
    PATCH_LINEAR,
    PATCH_INVERSE,
    PATCH_EXP,
    PATCH_EXP_INVERSE,
    PATCH_LOG,
    PATCH_SIN,
    PATCH_S_CURVE,
    PATCH_POINTS,
};

struct patch_input {
    uint32_t control, parameter; /* one of them is NO_ID; the parameter is no built-in */
    enum patch_shape shape;
    struct curve points; /* within 0...1 */
    uint32_t hold;       /* NO_ID, or its number among all the model's held inputs */
};

struct patch_def {
    const struct patch_input *inputs;
    uint32_t input_count;
    bool holds; /* some input does */
};

float patch_input_shape(const struct patch_input *input, float x);

struct generator_def {
    const struct foleyd_generator *type;
    float settings[FOLEYD_MAX_SETTINGS];
    uint32_t bus; /* NO_ID unless its type follows one */
    bool autostart;
};

struct modulator_def {
    uint32_t id;
    enum modulator_type type;
    const struct kind *kind; /* NULL for a generator */
    bool bypass;
    union {
        struct control_def control;
        struct patch_def patch;
        struct generator_def generator;
    };
};

struct stage_def {
    uint32_t control;      /* a modulator id */
    float value;           /* in its kind's units */
    float attack, release; /* seconds: its own, else its mix's */
};

struct mix_def {
    uint32_t id;
    const struct stage_def *stages;
    uint32_t stage_count;
    float attack, release;
    bool active;
    uint32_t group;  /* in NAMES_LABEL, or NO_ID */
    double duration; /* infinite if it has none */
};
