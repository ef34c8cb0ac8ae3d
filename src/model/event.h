/* The definition of an event: its sound, its actions and the rules for its plays. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "assets/clip_group.h"
#include "model/effect.h"
#include "model/node.h"
#include "model/space.h"

enum { PRIORITY_LOW = 0, PRIORITY_MEDIUM = 64, PRIORITY_HIGH = 128, PRIORITY_CRITICAL = 255 };
/* These two lists are in the same order. */
#define PRIORITY_WORDS "low", "medium", "high", "critical"
#define PRIORITY_VALUES PRIORITY_LOW, PRIORITY_MEDIUM, PRIORITY_HIGH, PRIORITY_CRITICAL

/* Which play gives way when there are too many. The voice pool never uses STEAL_NONE. */
enum steal { STEAL_QUIETEST, STEAL_OLDEST, STEAL_FURTHEST, STEAL_LOWEST_PRIORITY, STEAL_NONE };

/* A parameter, or a parameter-driven selector, that the plays of an event need. */
struct parameter_use {
    const struct variable_def *def;
    bool carried; /* A client may set the parameter on a play. A global one is never carried. */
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
    /* Posts can form a cycle only through a delay whose `high` is 1 ms or more. */
    struct duration_range delay;
    uint32_t event;       /* The event to post, stop, pause, resume or select for, or NO_ID. */
    uint32_t target;      /* The id of the parameter, selector, mix or generator to act on. */
    float value;          /* The value for ACTION_SET, which is within the parameter's range. */
    uint32_t label;       /* The label for ACTION_SELECT. NO_ID clears the selector. */
    struct duration fade; /* The fade for ACTION_STOP, which is negative if none is given. */
    bool everywhere;
};

struct default_label {
    uint32_t selector, label;
};

struct play_limit {
    uint32_t plays, per_emitter; /* UINT32_MAX means no limit. */
    enum steal steal;
};

/* Which priority lets a new play take the place of one in a full group. */
enum interrupt { INTERRUPT_HIGHER, INTERRUPT_SAME_OR_HIGHER, INTERRUPT_NEVER };

/* A group limits plays across events. */
struct group_def {
    uint32_t plays;
    bool per_emitter;
    enum interrupt interrupt;
    bool queues;        /* The project says `when_full: queue`. */
    double expire, gap; /* Both are in seconds, and `expire` may be infinite. */
};

/* One class's share of an event's volume, which /why reports. */
struct class_volume {
    const char *name;
    struct range volume;             /* The volume is in dB, and never below SILENCE_DB. */
    const struct class_volume *next; /* The nearest parent class that has a volume, or NULL. */
};

/* An event, with the defaults of its classes filled in. */
struct event_def {
    uint32_t id;   /* The id is of the event's name, which banks may share. */
    uint32_t bank; /* This is the id of a bank, or MAIN_PROJECT. */
    /* The engine has this many plays of this very definition. Nothing else here ever changes. */
    _Atomic uint32_t plays;
    const struct node_def *root; /* The root is NULL if the event has only actions. */
    /* A childless node above the root that holds the volume, pitch, filters and modulators of all
     * the event's classes. It may be NULL. */
    const struct node_def *classes;
    /* The list starts at the event's own class, or is NULL. */
    const struct class_volume *class_volumes;
    uint32_t bus;
    struct channel_strip strip;
    uint32_t mix; /* The mix that the event's plays keep active, or NO_ID. */
    bool persistent;
    bool spatial;
    bool environmental; /* An environmental event has no position, whatever `spatial` says. */
    bool in_room;       /* A play with no position sends to the listener's room too. */
    bool binaural;      /* If this is false, headphones pan the event as speakers do. */
    const struct attenuation *attenuation; /* The attenuation is never NULL. */
    enum multi_position multi_position;
    const struct default_label *labels;
    const struct action_def *actions;
    uint32_t label_count, action_count;
    /* The play as a whole keeps this tempo, which may be NULL. One with `bars` is the root's. */
    const struct tempo *tempo;
    enum quantize quantize;
    uint32_t sync; /* A quantized play follows the oldest play of this event. It may be NO_ID. */
    uint8_t priority;
    bool stealable;
    bool virtualize; /* If this is false, the event's plays get real voices before all others. */
    uint32_t group;  /* This is the id of a group, or NO_ID. */
    struct play_limit limit;
    double cooldown;

    /* The loader derives the remaining members from the whole tree, following references. */

    const struct clip_group *audio;
    /* Each parameter that the event reads or lists appears once, after any that it depends on. */
    const struct parameter_use *parameters;
    uint32_t parameter_count;
    bool endless;        /* Some node loops for ever, or the timeline may never end. */
    bool scatters;       /* Some node gives its children places of their own. */
    bool only_scatters;  /* Every clip has such a place. */
    bool posts_for_ever; /* The event's actions lead into a cycle of posts. */
    bool modulated;      /* Some node, class or parameter of the event names a modulator. */
    bool overrides;      /* Some reference has a `set`. */
    bool has_timeline;   /* Some node is a timeline. */
    bool reads_time;     /* Some curve reads TIMELINE_PARAMETER. */
    bool has_tempo;      /* The event has a tempo, or some node has. */
    bool has_score;      /* Some node has a tempo or transitions, or some time is in beats. */
};

/* Returns NULL if the event's plays do not use the parameter. */
static inline const struct parameter_use *event_parameter(const struct event_def *event,
                                                          uint32_t id)
{
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        if (event->parameters[i].def->id == id)
            return &event->parameters[i];
    }
    return NULL;
}

/* The copies of a decorrelated play, and the children of a scatter node, each have their own. */
static inline bool event_has_one_placement(const struct event_def *event)
{
    return event->multi_position != MULTI_POSITION_DECORRELATED && !event->scatters;
}

/* Returns whether a play that has a position is heard from there. */
static inline bool event_is_positional(const struct event_def *event)
{
    return event->spatial && !event->environmental;
}
