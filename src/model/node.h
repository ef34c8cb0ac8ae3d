/* The tree of nodes that makes a sound. Trees share branches, so a node knows no parent. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/clip.h"
#include "model/curve.h"
#include "model/modulation.h"
#include "model/variable.h"

#define PASSES_ENDLESS UINT32_MAX
#define VOLUME_MAX_DB 24.0f /* of one node, play or emitter */
#define PITCH_LIMIT 48.0f   /* semitones either way, of one node and of their sum */

enum { MAX_RUNNING_NODES = 1024 };

enum node_kind { NODE_CLIP, NODE_RANDOM, NODE_LAYERS, NODE_SWITCH, NODE_EVENT, NODE_KIND_COUNT };

/* A value is drawn between the two each time that the node starts. */
struct range {
    double low, high;
};

struct condition {
    uint32_t variable;
    const uint32_t *labels; /* any of these; NULL for a parameter without labels */
    uint32_t label_count;
    float low, high; /* inclusive */
};

/* All must hold. */
struct conditions {
    const struct condition *items;
    uint32_t count;
};

struct property_curve {
    enum property property;
    struct automation automation;
};

/* What nodes and buses both have: values that follow parameters and modulators. */
struct dynamics {
    const struct property_curve *curves;
    uint32_t curve_count;
    const struct routing *modulate; /* MODULATED_COUNT of them, or NULL to inherit all */
};

struct clip_def {
    const struct clip *clip;
    uint32_t start;                /* in the file's frames, before its end */
    uint32_t loop_first, loop_end; /* likewise; the end is exclusive */
};

struct switch_def {
    uint32_t selector;      /* a selector or a labeled parameter */
    const uint32_t *labels; /* one for each child; NO_ID marks the default, which is last */
};

/* An entry of a reference's `set`: automated if that has a parameter, else fixed at `value`. */
struct override {
    uint32_t parameter;
    float value;
    struct automation automation;
};

/* Its one child is the root of the other event. */
struct reference_def {
    const struct override *overrides;
    uint32_t override_count;
};

struct node_def {
    enum node_kind kind;
    uint32_t id; /* unique in its model */
    struct range volume, pitch, delay;
    float pan, lowpass, highpass;
    uint32_t passes;                /* 1 unless it loops */
    struct conditions when, during; /* `during` is the file's `while` */
    struct dynamics dynamics;
    const struct node_def *const *children; /* at least one, unless it is a clip */
    uint32_t child_count;
    union {
        struct clip_def clip;
        struct switch_def switch_;
        struct reference_def reference;
    };
};
