#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/effect.h"
#include "model/node.h"
#include "model/space.h"

/* Which play gives way when there are too many. The pool never has STEAL_NONE. */
enum steal { STEAL_QUIETEST, STEAL_OLDEST, STEAL_FURTHEST, STEAL_LOWEST_PRIORITY, STEAL_NONE };

/* A parameter, or a selector that one drives, which plays of an event need. */
struct parameter_use {
    const struct variable_def *def;
    bool carried; /* a client may set it on the play; never true of a global one */
};

enum action_type {
    ACTION_POST,
    ACTION_STOP,
    ACTION_PAUSE,
    ACTION_RESUME,
    ACTION_SET,
    ACTION_SELECT,
    ACTION_ACTIVATE,
    ACTION_DEACTIVATE,
    ACTION_START,
};

struct action_def {
    enum action_type type;
    struct range delay; /* posts form a cycle only through a `high` of 1 ms or more */
    uint32_t event;     /* of the first four, and of a select that has one; else NO_ID */
    uint32_t target;    /* the parameter, the selector, the mix or the generator */
    float value;        /* of a set: one that the parameter can take */
    uint32_t label;     /* of a select; NO_ID clears */
    double fade;        /* of a stop; negative if it has none */
    bool everywhere;
};

struct default_label {
    uint32_t selector, label;
};

struct tempo {
    double bpm; /* 0: there is none */
    uint32_t beats;
    double offset; /* seconds to bar 1, beat 1; not negative */
};

struct play_limit {
    uint32_t plays, per_emitter; /* UINT32_MAX for no limit */
    enum steal steal;
};

/* One class's part of an event's volume, for /why to name. */
struct class_volume {
    const char *name;
    struct range volume;             /* dB; never below silence */
    const struct class_volume *next; /* of the nearest class above that has one, or NULL */
};

/* With its classes' defaults filled in. */
struct event_def {
    uint32_t id;
    const struct node_def *root; /* NULL if it has only actions */
    /* The volume, pitch, filters and modulators of all its classes, as one childless node that
     * stands above the root; or NULL. */
    const struct node_def *classes;
    const struct class_volume *class_volumes; /* from its own class up; or NULL */
    uint32_t bus;
    struct channel_strip strip;
    uint32_t mix; /* that its plays hold, or NO_ID */
    bool persistent;
    bool spatial;
    bool environmental;                    /* then it has no place, whatever `spatial` says */
    const struct attenuation *attenuation; /* never NULL */
    enum multi_position multi_position;
    const struct default_label *labels;
    const struct action_def *actions;
    uint32_t label_count, action_count;
    struct tempo tempo;
    enum quantize quantize;
    uint8_t priority;
    bool stealable;
    struct play_limit limit;
    double cooldown;

    /* The rest is worked out from the whole tree, through references. */

    /* Each that it reads or lists, once, and after the one that it follows or is driven by. */
    const struct parameter_use *parameters;
    uint32_t parameter_count;
    bool endless;        /* some node loops for ever, or its timeline may never end */
    bool posts_for_ever; /* its actions lead into a cycle of posts */
    bool modulated;      /* some node, class or parameter that it uses names a modulator */
    bool overrides;      /* some reference has a `set` */
    bool has_timeline;   /* one, somewhere */
    bool reads_time;     /* some curve reads TIMELINE_PARAMETER */
};

/* NULL if plays of the event have no use for the parameter. */
static inline const struct parameter_use *event_parameter(const struct event_def *event,
                                                          uint32_t id)
{
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        if (event->parameters[i].def->id == id)
            return &event->parameters[i];
    }
    return NULL;
}
