/* Modulators, which carry a normalised value n in 0...1, and the mixes that move them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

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

/* What n means, and how two of them mix. */
struct kind {
    const char *name;
    float min, max; /* in units */
    float neutral;  /* the n that leaves another unchanged */
    float (*to_units)(float n);
    float (*from_units)(float units);
    float (*mix)(float a, float b);
};

/* One for each modulated property. */
extern const struct kind built_in_kinds[MODULATED_COUNT];

/* What a node or a bus does to the modulators that it inherits for one property. */
struct routing {
    const uint32_t *modulators; /* ids, none twice */
    uint32_t count;
    bool replaces; /* they stand in place of the inherited ones, not beside them */
};

enum modulator_type { MODULATOR_CONTROL, MODULATOR_LFO };

struct control_def {
    const struct kind *kind;
    uint32_t address;           /* in NAMES_ADDRESS */
    const uint32_t *generators; /* modulator ids */
    uint32_t generator_count;
};

enum lfo_shape {
    LFO_SINE,
    LFO_TRIANGLE,
    LFO_SQUARE,
    LFO_SAW_UP,
    LFO_SAW_DOWN,
    LFO_EXPONENTIAL,
    LFO_RANDOM,
};

struct lfo_def {
    enum lfo_shape shape;
    float frequency, amplitude, offset;
    float phase, width; /* in cycles */
    bool loop;
};

struct modulator_def {
    uint32_t id;
    enum modulator_type type;
    union {
        struct control_def control;
        struct lfo_def lfo;
    };
};

struct stage_def {
    uint32_t control; /* a modulator id */
    float n;
    float attack, release; /* seconds: its own, else its mix's */
};

struct mix_def {
    uint32_t id;
    const struct stage_def *stages;
    uint32_t stage_count;
    float attack, release;
    bool active;
};
