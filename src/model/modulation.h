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

/* Each modulated property has a built-in kind. */
extern const struct kind built_in_kinds[MODULATED_COUNT];

/* What a node or a bus does to the modulators that it inherits for one property. */
struct routing {
    const uint32_t *modulators; /* The list holds modulator ids, none of them twice. */
    uint32_t count;
    bool replaces; /* The modulators replace the inherited ones instead of joining them. */
};

enum modulator_type { MODULATOR_CONTROL, MODULATOR_PATCH, MODULATOR_GENERATOR };

struct control_def {
    uint32_t address;           /* The address's id in NAMES_ADDRESS. */
    const uint32_t *generators; /* The list holds modulator ids. */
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
    uint32_t control, parameter; /* One of the two is NO_ID. The parameter is never a built-in. */
    enum patch_shape shape;
    struct curve points; /* The points lie within 0...1. */
    uint32_t hold;       /* The input's index among the model's held inputs, or NO_ID. */
};

struct patch_def {
    const struct patch_input *inputs;
    uint32_t input_count;
    bool holds; /* Some input has `hold`. */
};

float patch_input_shape(const struct patch_input *input, float x);

struct generator_def {
    const struct foleyd_generator *type;
    float settings[FOLEYD_MAX_SETTINGS];
    uint32_t bus; /* The bus is NO_ID unless the generator's type follows one. */
    bool autostart;
};

struct modulator_def {
    uint32_t id;
    enum modulator_type type;
    const struct kind *kind; /* A generator's kind is NULL. */
    bool bypass;
    union {
        struct control_def control;
        struct patch_def patch;
        struct generator_def generator;
    };
};

struct stage_def {
    uint32_t control;      /* The control's modulator id. */
    float value;           /* The value is in the units of the control's kind. */
    float attack, release; /* Both are in seconds, and default to the mix's. */
};

struct mix_def {
    uint32_t id;
    const struct stage_def *stages;
    uint32_t stage_count;
    float attack, release;
    bool active;
    uint32_t group;  /* The group's id in NAMES_LABEL, or NO_ID. */
    double duration; /* The duration is in seconds, and infinite if none is given. */
};
