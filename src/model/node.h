/* The tree of nodes that makes a sound. Trees share branches, so a node knows no parent. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "model/curve.h"
#include "model/modulation.h"
#include "model/variable.h"

#define PASSES_ENDLESS UINT32_MAX
#define VOLUME_MAX_DB 24.0f /* of one node, play or emitter */
#define PITCH_LIMIT 48.0f   /* semitones either way, of one node and of their sum */

enum { MAX_RUNNING_NODES = 1024, MAX_AVOID_REPEAT = 16 };

enum node_kind {
    NODE_CLIP,
    NODE_RANDOM,
    NODE_SEQUENCE,
    NODE_LAYERS,
    NODE_SWITCH,
    NODE_BLEND,
    NODE_TIMELINE,
    NODE_SOUND, /* its one child is a named sound */
    NODE_EVENT,
    NODE_KIND_COUNT
};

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

/* As the parameter of a node's curve: the play's time in seconds, the timeline's cursor. */
#define TIMELINE_PARAMETER (UINT32_MAX - 1)

struct property_curve {
    enum property property;
    struct automation automation;
};

/* What nodes and buses both have: values that follow parameters and modulators. */
struct property_inputs {
    const struct property_curve *curves;
    uint32_t curve_count;
    const struct routing *modulate; /* MODULATED_COUNT of them, or NULL to inherit all */
};

struct clip_def {
    const struct clip *clip;
    uint32_t start;                /* in the file's frames, before its end */
    uint32_t loop_first, loop_end; /* likewise; the end is exclusive */
};

struct envelope {
    double attack, hold, decay, release; /* seconds */
    float sustain;                       /* a gain */
};

enum fade_shape { SHAPE_LINEAR, SHAPE_EQUAL_POWER, SHAPE_S_CURVE };
enum quantize { QUANTIZE_NONE, QUANTIZE_BEAT, QUANTIZE_BAR };

struct random_def {
    const float *weights;  /* one for each child, not all 0; NULL if all are alike */
    uint32_t avoid_repeat; /* less than the number of children */
    bool shuffle;          /* then the other two do not apply */
};

enum order { ORDER_FORWARD, ORDER_REVERSE, ORDER_PING_PONG, ORDER_RANDOM };

struct sequence_def {
    enum order order;
    const double *delays_after; /* one for each child; NULL if all are 0 */
    bool step;
    double reset_after; /* infinite for never */
};

enum on_change { CHANGE_NEXT_PLAY, CHANGE_CROSSFADE, CHANGE_RESTART, CHANGE_TRANSITION };

struct switch_def {
    uint32_t selector;      /* a selector or a labeled parameter */
    const uint32_t *labels; /* one for each child; NO_ID marks the default, which is last */
    enum on_change on_change;
    double fade;
    enum fade_shape shape;
    enum quantize change_at;
};

/* A child's weight is its `level`, if it has one. Otherwise it is 0 outside `from`...`to`, 1 within
 * `full_from`...`full_to` (all four inclusive, and perhaps infinite), and fades between. */
struct blend_layer {
    struct curve level;
    float from, full_from, full_to, to;
    float root;         /* above 0 if it follows */
    float follow_range; /* semitones; 0 if its pitch does not follow */
};

/* The blend's `loop` has been put into its children, so the blend itself makes one pass. */
struct blend_def {
    uint32_t parameter;
    const struct blend_layer *layers; /* one for each child */
    enum fade_shape shape;
    bool keep_playing;
};

/* Where a child lies on a timeline. All times there are seconds. */
struct span_def {
    double at, end;   /* `end` is infinite for an endless span */
    bool synchronous; /* only a clip can be */
    bool endless;     /* something in the child loops for ever */
};

struct marker_def {
    double at;
    uint32_t name; /* in NAMES_LABEL */
};

/* A jump over a span, or at a point if `from` is `to`. A loop is one at its end, to its start. */
struct jump_def {
    double from, to, target, fade;
    struct conditions when;
    enum quantize quantize; /* only over a span */
    bool is_loop;
};

struct timeline_def {
    const struct span_def *spans; /* one for each child */
    const struct marker_def *markers;
    const struct jump_def *jumps; /* the first that applies wins, so the loops are last */
    const double *sustains;
    uint32_t marker_count, jump_count, sustain_count;
};

/* An entry of a reference's `set`: automated if that has a parameter, else fixed at `value`. */
struct override {
    uint32_t parameter;
    float value;
    struct automation automation;
};

/* Its one child is the root of the other event, which has one. */
struct reference_def {
    const struct override *overrides;
    uint32_t override_count;
};

struct node_def {
    enum node_kind kind;
    /* In NAMES_CHOICE, so the same in every model that has this node; NO_ID unless it is a random
     * node or a sequence. */
    uint32_t id;
    struct range volume, pitch, delay;
    float pan, lowpass, highpass;
    float probability;
    float loudness;                  /* dB, for game AI */
    const struct envelope *envelope; /* or NULL */
    uint32_t passes;                 /* 1 unless it loops */
    struct conditions when, during;  /* `during` is the file's `while` */
    struct property_inputs inputs;
    const struct node_def *const *children; /* at least one, unless it is a clip */
    uint32_t child_count;
    uint32_t serial; /* among its model's nodes */
    union {
        struct clip_def clip;
        struct random_def random;
        struct sequence_def sequence;
        struct switch_def switch_;
        struct blend_def blend;
        struct timeline_def timeline;
        struct reference_def reference;
    };
};
