/* The tree of nodes that makes a sound. Trees share branches, so a node knows no parent. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "assets/clip.h"
#include "base/names.h"
#include "model/curve.h"
#include "model/modulation.h"
#include "model/transition.h"
#include "model/variable.h"

#define PASSES_ENDLESS UINT32_MAX
/* One node, play or emitter may add this many dB. */
#define VOLUME_MAX_DB 24.0f
/* The pitch of one node, and the sum of all, stays within this many semitones either way. */
#define PITCH_LIMIT 48.0f

enum { MAX_RUNNING_NODES = 1024, MAX_AVOID_REPEAT = 16 };

/* The one list of node kinds. X(NAME, name) gives the enum value NODE_NAME and the project file's
 * key `name`, and expects a `name_reader` in load/nodes/ and a `name_node` in the engine. A sound
 * node's one child is a named sound, and an event node's is the root of another event. */
// clang-format off
#define NODE_KINDS(X) \
    X(CLIP, clip) \
    X(RANDOM, random) \
    X(SEQUENCE, sequence) \
    X(LAYERS, layers) \
    X(SWITCH, switch) \
    X(BLEND, blend) \
    X(TIMELINE, timeline) \
    X(SCATTER, scatter) \
    X(SOUND, sound) \
    X(EVENT, event)
// clang-format on

#define NODE_KIND_VALUE(NAME, name) NODE_##NAME,
/* The loader makes the last two of a node that has a tempo, as load/nodes/segment.h tells. */
enum node_kind { NODE_KINDS(NODE_KIND_VALUE) NODE_SEGMENT, NODE_SEGMENT_LOOP };
enum { WRITTEN_KIND_COUNT = NODE_SEGMENT, NODE_KIND_COUNT = NODE_SEGMENT_LOOP + 1 };
#undef NODE_KIND_VALUE

/* A value is drawn from the range each time that the node starts. */
struct range {
    double low, high;
};

/* A large project has very many nodes, so what needs no more precision takes less room. */
struct float_range {
    float low, high;
};

struct condition {
    uint32_t variable;
    /* Any of these labels satisfies the condition. NULL means a numeric condition. */
    const uint32_t *labels;
    uint32_t label_count;
    float low, high; /* Both ends are inclusive. */
};

/* A set of conditions holds when all of its items do. */
struct conditions {
    const struct condition *items;
    uint32_t count;
};

/* A node's curve with this parameter reads the timeline's cursor, in seconds. */
#define TIMELINE_PARAMETER (UINT32_MAX - 1)

struct property_curve {
    enum property property;
    struct automation automation;
};

/* The curves and modulators that move the properties of a node or a bus. */
struct property_inputs {
    const struct property_curve *curves;
    uint32_t curve_count;
    /* There are MODULATED_COUNT routings, or NULL to inherit all. */
    const struct routing *modulate;
};

struct clip_def {
    const struct clip *clip;
    /* The first frame to play is drawn from these two, which are within the file. */
    uint32_t start, latest_start;
    uint32_t loop_first, loop_end; /* The loop is in the file's frames, and its end is exclusive. */
};

struct envelope {
    struct duration attack, hold, decay, release;
    float sustain; /* The sustain level is a linear gain. */
};

enum fade_shape { SHAPE_LINEAR, SHAPE_EQUAL_POWER, SHAPE_S_CURVE };

struct random_def {
    const float *weights;  /* Each child has a weight, not all 0. NULL means equal weights. */
    uint32_t avoid_repeat; /* The count is less than the number of children. */
    bool shuffle;          /* A shuffle ignores `weights` and `avoid_repeat`. */
};

enum order { ORDER_FORWARD, ORDER_REVERSE, ORDER_PING_PONG, ORDER_RANDOM };

struct sequence_def {
    enum order order;
    const struct duration *delays_after; /* Each child has one. NULL means that all are 0. */
    bool step;
    double reset_after; /* The time is in seconds, and infinite for never. */
};

enum on_change { CHANGE_NEXT_PLAY, CHANGE_CROSSFADE, CHANGE_RESTART, CHANGE_TRANSITION };

/* The loader makes a switch for each selector in a path. Its cases are then the clip for each
 * label, or the container whose glob that path is. */
enum switch_origin { SWITCH_WRITTEN, SWITCH_OF_CLIP, SWITCH_OF_GLOB };

struct switch_def {
    enum switch_origin origin;
    uint32_t selector;      /* The id of a selector or of a labeled parameter. */
    const uint32_t *labels; /* Each child has a label. The default case is last, and has NO_ID. */
    enum on_change on_change;
    enum fade_shape shape;
    enum quantize change_at;
    bool fade_is_musical; /* A struct duration would make every node larger. */
    double fade;
    const struct transitions *transitions; /* This is NULL if the switch has no rules. */
};

/* A child's weight is its `level`, if it has one. Otherwise it is 0 outside `from`...`to`, 1 within
 * `full_from`...`full_to` (all four inclusive, and perhaps infinite), and fades between. */
struct blend_layer {
    struct curve level;
    float from, full_from, full_to, to;
    float root;         /* The root is above 0 if the layer's pitch follows the parameter. */
    float follow_range; /* The range is in semitones, and 0 if the pitch does not follow. */
};

/* The loader moves a blend's `loop` into its children, so the blend itself makes one pass. */
struct blend_def {
    uint32_t parameter;
    const struct blend_layer *layers; /* Each child has one layer. */
    enum fade_shape shape;
    bool keep_playing;
};

/* Where a child lies on a timeline. All times on a timeline are in seconds. */
struct span_def {
    double at, end;   /* The end is infinite if nothing limits the span. */
    double downbeat;  /* The child's bar 1 lies here, unless this is negative. */
    bool synchronous; /* Only a clip can be synchronous. */
    bool endless;     /* Something in the child loops for ever. */
    bool cuts_clip;   /* The span's length ends a synchronous clip before its own end. */
    /* The end is that of the longest file that a label may choose, so it is not waited for. */
    bool may_end_sooner;
};

struct marker_def {
    double at;
    uint32_t name; /* The name's id in NAMES_LABEL. */
};

/* A jump applies over a span, or at a point if `from` equals `to`. A loop is a jump from the loop's
 * end to its start. */
struct jump_def {
    double from, to, target;
    struct duration fade;
    struct conditions when;
    enum quantize quantize; /* Only a jump over a span is quantized. */
    bool is_loop;
    bool is_musical; /* Its end was written in bars or beats, so it may lie between two frames. */
};

struct timeline_def {
    const struct span_def *spans; /* Each child has one span. */
    const struct marker_def *markers;
    const struct jump_def *jumps; /* The first jump that applies wins, so the loops are last. */
    const double *sustains;
    uint32_t marker_count, jump_count, sustain_count;
};

/* A scatter node's one child is a random node, which the loader has made of its list and its
 * ranges.
 */
struct scatter_def {
    struct duration_range every;
    struct float_range radius, height;
    uint32_t overlap;
    bool is_around_listener;
    const struct automation *rate; /* The rate may be NULL. */
};

/* An entry of a reference's `set`. It is fixed at `value` unless `automation` has a parameter. */
struct override {
    uint32_t parameter;
    float value;
    struct automation automation;
};

/* A reference's one child is the root of the other event, and is never NULL. */
struct reference_def {
    const struct event_def *event;
    const struct override *overrides;
    uint32_t override_count;
};

struct segment_def {
    const struct tempo *tempo;
};

/* What a layers node with no child stands for, if a file is missing. */
struct lost_def {
    bool is_member;  /* It is a member of a family, of which nothing is known. */
    bool is_endless; /* It was to loop for ever. */
};

/* Facts about a node together with all that is below it. */
struct subtree_facts {
    uint32_t running; /* The most nodes that can run at once. */
    uint32_t timelines;
    uint32_t depth; /* The depth is 0 until the node has been measured. */
    float pickup;   /* The most seconds that may sound before its bar 1, at its parent's pitch. */
    bool endless : 1, modulated : 1, overrides : 1, reads_time : 1, scatters : 1;
    bool has_unscattered_clip : 1;
    bool has_lost_member : 1; /* That member may have had a tempo, a timeline or markers. */
    bool has_lost_loop : 1;   /* It might have gone on for ever, but for a missing file. */
    bool has_tempo : 1, has_bars : 1;
    bool ends_on_bar : 1; /* Whichever part it plays last has `bars`. */
    bool has_score : 1;   /* It has a tempo, transitions, or a time in bars or beats. */
};

struct node_def {
    enum node_kind kind;
    /* An id in NAMES_CHOICE, which is the same in every version that has this node. It is NO_ID
     * unless the node remembers a choice, as random nodes and sequences do. */
    uint32_t id;
    struct range volume, pitch;
    struct duration_range delay;
    struct float_range pan, lowpass, highpass;
    float probability;
    float loudness;                  /* The loudness is in dB, for game AI. */
    const struct envelope *envelope; /* The envelope may be NULL. */
    struct conditions when, during;  /* `during` holds the project file's `while`. */
    struct property_inputs inputs;
    /* A clip has no child, and nor has the layers node that stands for a missing file. */
    const struct node_def *const *children;
    uint32_t child_count;
    uint32_t passes; /* A node that does not loop makes one pass. */
    union { /* node_copy_own_keys() copies this as all that lies between here and `subtree`. */
        struct clip_def clip;
        struct random_def random;
        struct sequence_def sequence;
        struct switch_def switch_;
        struct blend_def blend;
        struct timeline_def timeline;
        struct scatter_def scatter;
        struct reference_def reference;
        struct segment_def segment;
        struct lost_def lost;
    };
    struct subtree_facts subtree;
};

/* Returns the tempo that was written on the node, or NULL. */
static inline const struct tempo *node_tempo(const struct node_def *node)
{
    return node->kind >= NODE_SEGMENT ? node->segment.tempo : NULL;
}

/* Returns the node of the kind that was written, which lies below any that its tempo has made. */
static inline const struct node_def *node_content(const struct node_def *node)
{
    while (node_tempo(node))
        node = node->children[0];
    return node;
}

static inline bool node_may_be_skipped(const struct node_def *node)
{
    return node->probability < 1 || node->when.count > 0 || node->during.count > 0;
}

static inline uint32_t switch_case_count(const struct node_def *node)
{
    return node->switch_.transitions ? node->switch_.transitions->case_count : node->child_count;
}

/* Returns the index of the child for a label, or NO_ID if there is neither a case nor a default. */
static inline uint32_t switch_case_for(const struct node_def *node, uint32_t label)
{
    for (uint32_t i = 0; i < switch_case_count(node); i++) {
        if (node->switch_.labels[i] == label || node->switch_.labels[i] == NO_ID)
            return i;
    }
    return NO_ID;
}
